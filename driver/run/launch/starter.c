// Writes a launch file from what a kernel's signature and code tell.
#include "driver/run/launch/starter.h"

#include <inttypes.h>

#include "backend/words.h"
#include "driver/run/launch/signature.h"
#include "frontend/support/map.h"
#include "passes/analysis/group.h"

#define UNKNOWN "\"" JSON_PLACEHOLDER "\""

static const char *starter_keys(Context *cx, const Type *type) {
    Element element = signature_element(cx, type);
    const char *typed = "";
    if (!element.is_struct)
        typed =
            string_format(cx, "\"type\": \"%s\", ",
                          element.kind == LANE_NONE ? JSON_PLACEHOLDER : element_name(cx, element));
    switch (signature_kind(type)) {
    case ARGUMENT_LOCAL:
        return "\"local_bytes\": " UNKNOWN;
    case ARGUMENT_SAMPLER:
        return "\"normalized\": false, \"addressing\": " UNKNOWN ", \"filter\": " UNKNOWN;
    case ARGUMENT_IMAGE:
        return string_format(cx, "\"width\": %s, \"height\": %s, %s\"order\": %s, \"format\": %s",
                             UNKNOWN, UNKNOWN,
                             signature_is_handle(type, "image3d") ? "\"depth\": " UNKNOWN ", " : "",
                             UNKNOWN, UNKNOWN);
    case ARGUMENT_SCALAR:
        return string_format(cx, "%s\"%s\": %s", typed, element.is_struct ? "bytes" : "value",
                             UNKNOWN);
    default:
        return string_format(cx, "%s\"count\": %s, \"fill\": \"random\"", typed, UNKNOWN);
    }
}

// The options in force, and a placeholder for each value that the source expects from the host.
static BuildOptions starter_options(Context *cx, const Node *kernel) {
    BuildOptions options = {0};
    options_take_string(cx, &options, words_spell(cx, &cx->options->words), 0);
    Map seen = {0};
    FOR_EACH_NODE (node, kernel->parent) {
        if (node->kind != NODE_NAME || !node->symbol || node->symbol->kind != SYMBOL_UNKNOWN ||
            (node_is(node->parent, NODE_CALL) && node_index(node) == 0) ||
            !map_add(cx, &seen, node->name))
            continue;
        const char *word = string_format(cx, "-D%s=" JSON_PLACEHOLDER, node->name->text);
        options_take(cx, &options, &word, 1, 0);
    }
    return options;
}

static void write_starter_sizes(Context *cx, const Node *kernel, Text *out) {
    int64_t required[GROUP_DIMENSIONS] = {0};
    bool is_required = group_required(kernel, required);
    unsigned asked = group_id_dimensions(cx, kernel);
    Strings global = {0}, local = {0};
    for (int d = 0; d < GROUP_DIMENSIONS; d++) {
        if (d && !(asked >> d) && !(is_required && required[d] * required[2] > 1))
            break;
        const char *size = is_required ? string_format(cx, "%" PRId64, required[d]) : UNKNOWN;
        VECTOR_PUSH(cx, &global, UNKNOWN);
        VECTOR_PUSH(cx, &local, size);
    }
    text_printf(cx, out, "  \"global\": [%s],\n  \"local\": [%s],\n",
                string_join(cx, &global, ", "), string_join(cx, &local, ", "));
}

Text starter_spell(Context *cx, const Node *kernel, const char *source, const char *path) {
    const BuildOptions options = starter_options(cx, kernel);
    Text out = launch_spell_head(cx, source, kernel->name->text, &options, path);
    write_starter_sizes(cx, kernel, &out);
    text_put(cx, &out, "  \"args\": [");
    Nodes parameters = function_parameters(cx, kernel);
    FOR_EACH (parameter, &parameters)
        text_printf(cx, &out, "%s\n    {\"name\": %s, %s}",
                    parameter == parameters.items ? "" : ",",
                    json_quote(cx, (*parameter)->name->text), starter_keys(cx, (*parameter)->type));
    text_put(cx, &out, "\n  ]\n}\n");
    return out;
}
