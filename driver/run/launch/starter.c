// Writes a launch file from what a kernel's signature and code tell.
#include "driver/run/launch/starter.h"

#include "backend/words.h"
#include "driver/run/launch/signature.h"
#include "frontend/support/map.h"
#include "passes/analysis/group.h"

static json_t *put_unknown(json_t *entry, const char *key) {
    return json_put(entry, key, json_string(JSON_PLACEHOLDER));
}

static json_t *put_type(Context *cx, json_t *entry, Element element) {
    if (element.kind == LANE_NONE)
        return put_unknown(entry, "type");
    return element.is_struct ? entry
                             : json_put(entry, "type", json_string(element_name(cx, element)));
}

static json_t *put_image_keys(json_t *entry, const Type *type) {
    const ImageType *image = image_type_find(type->alias);
    for (int d = 0; image && d < 3 && image->sides[d]; d++)
        entry = put_unknown(entry, image->sides[d]);
    return put_unknown(put_unknown(entry, "order"), "format");
}

static json_t *starter_argument(Context *cx, const Node *parameter) {
    json_t *entry = json_pack("{ss}", "name", utf8_string(cx, parameter->name->text));
    Element element = signature_element(cx, parameter->type);
    switch (signature_kind(parameter->type)) {
    case ARGUMENT_LOCAL:
        return put_unknown(entry, "local_bytes");
    case ARGUMENT_SAMPLER:
        entry = json_put(entry, "normalized", json_false());
        return put_unknown(put_unknown(entry, "addressing"), "filter");
    case ARGUMENT_IMAGE:
        return put_image_keys(entry, parameter->type);
    case ARGUMENT_SCALAR:
        return put_unknown(put_type(cx, entry, element), element.is_struct ? "bytes" : "value");
    default:
        entry = put_unknown(put_type(cx, entry, element), "count");
        return json_put(entry, "fill", json_string("random"));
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

static json_t *put_starter_sizes(Context *cx, json_t *root, const Node *kernel) {
    int64_t required[GROUP_DIMENSIONS] = {0};
    bool is_required = group_required(kernel, required);
    unsigned asked = group_id_dimensions(cx, kernel);
    json_t *global = json_array(), *local = json_array();
    for (int d = 0; d < GROUP_DIMENSIONS; d++) {
        if (d && !(asked >> d) && !(is_required && required[d] * required[2] > 1))
            break;
        global = json_append(global, json_string(JSON_PLACEHOLDER));
        local = json_append(local, is_required ? json_integer(required[d])
                                               : json_string(JSON_PLACEHOLDER));
    }
    return json_put(json_put(root, "global", global), "local", local);
}

Text starter_spell(Context *cx, const Node *kernel, const char *source, const char *path) {
    const BuildOptions options = starter_options(cx, kernel);
    json_t *root =
        put_starter_sizes(cx, launch_head(cx, source, kernel->name->text, &options, path), kernel);
    json_t *arguments = json_array();
    Nodes parameters = function_parameters(cx, kernel);
    FOR_EACH (parameter, &parameters)
        arguments = json_append(arguments, starter_argument(cx, *parameter));
    return json_text(cx, json_put(root, "args", arguments));
}
