// Writes the C header through which a host launches a rewritten file. Every kernel gets a function,
// with or without a rule, so that the host's code does not depend on what a pipeline did.
#include "backend/host/header.h"

#include <inttypes.h>
#include <string.h>

#include "frontend/support/hash.h"
#include "frontend/tree/symbol.h"
#include "launch_range_text.h"
#include "passes/framework/launch_range.h"

static const char instructions[] =
    "/* Written by clopt. Give NAME_launch() the sizes that the original kernel NAME took:\n"
    " *\n"
    " *     clopt_range r = NAME_launch(dimensions, global, local);\n"
    " *     kernel = clCreateKernel(program, r.kernel, &error);\n"
    " *     clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, r.global,\n"
    " *                            clopt_range_local(&r), 0, NULL, NULL);\n"
    " *\n"
    " * `local` may be NULL. Where the sizes do not fit the rewrite, the result names the "
    "original\n"
    " * kernel and keeps them; if the rewrite has replaced the original, r.kernel is NULL. */\n";

static bool is_added(const LaunchRules *rules, const char *kernel) {
    FOR_EACH (rule, rules)
        if (strcmp(rule->variant, kernel) == 0 && strcmp(rule->kernel, kernel) != 0)
            return true;
    return false;
}

static const char *spell_rule(Context *cx, const LaunchRule *rule) {
    const clopt_range_rule sizes = launch_rule_sizes(rule);
    Strings rows = {0};
    for (int d = 0; d < 3; d++) {
        const clopt_size_rule *size = &sizes.sizes[d];
        VECTOR_PUSH(cx, &rows,
                    string_format(cx, "{%u, %zu, %zu, %zu, %zu, %zu}", size->source, size->divisor,
                                  size->remainder, size->multiplier, size->required_local,
                                  size->local_divisor));
    }
    return string_format(cx, "{\"%s\",\n        {%s}, %d, %zu, %d}", sizes.variant,
                         string_join(cx, &rows, ", "), sizes.any_local_size, sizes.group_limit,
                         sizes.no_columns);
}

static void write_launch(Context *cx, const char *kernel, const LaunchRule *rule, Text *out) {
    text_printf(cx, out,
                "\n/* %s */\n"
                "static inline clopt_range %s_launch(unsigned dimensions, const size_t *global,\n"
                "    const size_t *local)\n{\n",
                rule ? launch_rule_describe(cx, rule) : "The launch is unchanged.", kernel);
    if (!rule) {
        text_printf(cx, out, "    return clopt_range_of(\"%s\", dimensions, global, local);\n}\n",
                    kernel);
        return;
    }
    bool is_replaced = strcmp(rule->variant, kernel) == 0;
    text_printf(cx, out,
                "    static const clopt_range_rule rule = %s;\n"
                "    clopt_range old = clopt_range_of(%s, dimensions, global, local);\n"
                "    return clopt_range_apply(old, dimensions, &rule);\n}\n",
                spell_rule(cx, rule), is_replaced ? "NULL" : string_format(cx, "\"%s\"", kernel));
}

static void write_local_bytes(Context *cx, const char *kernel, const char *parameter,
                              const LaunchRule *rule, Text *out) {
    text_printf(cx, out,
                "\n/* The size to set for the __local argument %s, given the original's. */\n"
                "static inline size_t %s_%s_bytes(const clopt_range *range, size_t bytes)\n{\n",
                parameter, kernel, parameter);
    const LocalGrowth *growth = NULL;
    for (size_t i = 0; rule && i < rule->local_growth.count; i++)
        if (strcmp(rule->local_growth.items[i].name, parameter) == 0)
            growth = &rule->local_growth.items[i];
    if (growth)
        text_printf(cx, out,
                    "    return range->changed ? clopt_padded_bytes(bytes, %" PRId64 ", %" PRId64
                    ") : bytes;\n}\n",
                    growth->period, growth->padding);
    else
        text_put(cx, out, "    (void)range;\n    return bytes;\n}\n");
}

static void write_kernel(Context *cx, const Node *function, const LaunchRules *rules,
                         const Target *target, Text *out) {
    const char *kernel = function->name->text;
    const LaunchRule *rule = launch_rule_find(rules, kernel);
    write_launch(cx, kernel, rule, out);
    Nodes parameters = function_parameters(cx, function);
    FOR_EACH (parameter, &parameters) {
        const Type *type = (*parameter)->type;
        if (type->kind == TYPE_POINTER && type->element->space == SPACE_LOCAL)
            write_local_bytes(cx, kernel, (*parameter)->name->text, rule, out);
    }
    FOR_EACH (batch, rules)
        if (batch->batched.count && strcmp(batch->kernel, kernel) == 0)
            text_printf(cx, out,
                        "\n/* %s */\n#define %s_batch_kernel \"%s\"\n"
                        "#define %s_batch_group %" PRId64 " /* the most work-items to give it */\n",
                        launch_rule_describe(cx, batch), kernel, batch->variant, kernel,
                        launch_batch_group(target));
}

Text launch_header(Context *cx, const LaunchRules *rules, const Target *target) {
    Text kernels = {0}, out = {0};
    FOR_EACH_CHILD (node, cx->unit)
        if (node->kind == NODE_FUNCTION && node->symbol->is_kernel &&
            !is_added(rules, node->name->text))
            write_kernel(cx, node, rules, target, &kernels);
    // The guard is named for the contents, so that two rules for one kernel clash instead of one
    // hiding the other.
    unsigned hash = 0;
    HASH_FNV(text_string(&kernels), kernels.length, hash);
    text_printf(cx, &out,
                "%s\n%s\n#ifndef CLOPT_LAUNCH_%08X\n#define CLOPT_LAUNCH_%08X\n%s\n#endif\n",
                instructions, launch_range_text, hash, hash, text_string(&kernels));
    return out;
}
