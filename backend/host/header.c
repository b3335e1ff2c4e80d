// Writes the C header through which a host launches a rewritten file. Every kernel gets a function,
// with or without a rule, so that the host's code does not depend on what a pipeline did.
#include "backend/host/header.h"

#include <inttypes.h>
#include <string.h>

#include "frontend/support/hash.h"
#include "frontend/tree/symbol.h"

// The same arithmetic as in apply.c. This part has a guard of its own, since a host may include
// the headers of several files.
static const char common_part[] =
    "/* Written by clopt. Give NAME_launch() the sizes that the original kernel NAME took:\n"
    " *\n"
    " *     clopt_range r = NAME_launch(dimensions, global, local);\n"
    " *     kernel = clCreateKernel(program, r.kernel, &error);\n"
    " *     clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, r.global,\n"
    " *                            clopt_range_local(&r), 0, NULL, NULL);\n"
    " *\n"
    " * `local` may be NULL. Where the sizes do not fit the rewrite, the result names the "
    "original\n"
    " * kernel and keeps them; if the rewrite has replaced the original, r.kernel is NULL. */\n"
    "#ifndef CLOPT_RANGE_DEFINED\n"
    "#define CLOPT_RANGE_DEFINED\n"
    "\n"
    "#include <stddef.h>\n"
    "\n"
    "typedef struct clopt_range {\n"
    "    const char *kernel;\n"
    "    size_t global[3];\n"
    "    size_t local[3]; /* all 0 if the driver picks */\n"
    "    int changed;     /* whether a rule was applied */\n"
    "} clopt_range;\n"
    "\n"
    "typedef struct clopt_range_rule {\n"
    "    const char *variant;\n"
    "    size_t global_divisor[3], local_divisor[3], required_local[3];\n"
    "    int any_local_size;\n"
    "} clopt_range_rule;\n"
    "\n"
    "static inline const size_t *clopt_range_local(const clopt_range *range)\n"
    "{\n"
    "    return range->local[0] ? range->local : NULL;\n"
    "}\n"
    "\n"
    "static inline clopt_range clopt_range_of(const char *kernel, unsigned dimensions,\n"
    "                                         const size_t *global, const size_t *local)\n"
    "{\n"
    "    clopt_range range = {kernel, {1, 1, 1}, {0, 0, 0}, 0};\n"
    "    for (unsigned d = 0; d < 3; d++) {\n"
    "        if (d < dimensions)\n"
    "            range.global[d] = global[d];\n"
    "        if (local)\n"
    "            range.local[d] = d < dimensions ? local[d] : 1;\n"
    "    }\n"
    "    return range;\n"
    "}\n"
    "\n"
    "static inline clopt_range clopt_range_apply(clopt_range old, const clopt_range_rule *rule)\n"
    "{\n"
    "    clopt_range range = {rule->variant, {1, 1, 1}, {0, 0, 0}, 1};\n"
    "    for (unsigned d = 0; d < 3; d++) {\n"
    "        size_t required = rule->required_local[d];\n"
    "        size_t local = required ? required : old.local[d];\n"
    "        if (old.local[d] && old.local[d] != local && !rule->any_local_size)\n"
    "            return old;\n"
    "        if (old.global[d] % rule->global_divisor[d] || local % rule->local_divisor[d])\n"
    "            return old;\n"
    "        range.global[d] = old.global[d] / rule->global_divisor[d];\n"
    "        range.local[d] = local / rule->local_divisor[d];\n"
    "        if (local && rule->any_local_size && !required)\n"
    "            while (range.global[d] % range.local[d])\n"
    "                range.local[d]--;\n"
    "        if (local && (required || rule->global_divisor[d] > 1) &&\n"
    "            range.global[d] % range.local[d])\n"
    "            return old;\n"
    "    }\n"
    "    return range;\n"
    "}\n"
    "\n"
    "#endif\n";

static const LaunchRule *rule_of(const LaunchRules *rules, const char *kernel) {
    FOR_EACH (rule, rules)
        if (!rule->batched.count && strcmp(rule->kernel, kernel) == 0)
            return rule;
    return NULL;
}

static bool is_added(const LaunchRules *rules, const char *kernel) {
    FOR_EACH (rule, rules)
        if (strcmp(rule->variant, kernel) == 0 && strcmp(rule->kernel, kernel) != 0)
            return true;
    return false;
}

static const char *triple(Context *cx, const int64_t values[3]) {
    return string_format(cx, "{%" PRId64 ", %" PRId64 ", %" PRId64 "}", values[0], values[1],
                         values[2]);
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
                "    static const clopt_range_rule rule = {\"%s\", %s, %s, %s, %d};\n"
                "    return clopt_range_apply(clopt_range_of(%s, dimensions, global, local), "
                "&rule);\n}\n",
                rule->variant, triple(cx, rule->global_divisor), triple(cx, rule->local_divisor),
                triple(cx, rule->required_local), rule->any_local_size,
                is_replaced ? "NULL" : string_format(cx, "\"%s\"", kernel));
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
                    "    return range->changed ? bytes + (bytes + %" PRId64 ") / %" PRId64
                    " * %" PRId64 " : bytes;\n}\n",
                    growth->period - 1, growth->period, growth->padding);
    else
        text_put(cx, out, "    (void)range;\n    return bytes;\n}\n");
}

static void write_kernel(Context *cx, const Node *function, const LaunchRules *rules,
                         const Target *target, Text *out) {
    const char *kernel = function->name->text;
    const LaunchRule *rule = rule_of(rules, kernel);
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
    text_printf(cx, &out, "%s\n#ifndef CLOPT_LAUNCH_%08X\n#define CLOPT_LAUNCH_%08X\n%s\n#endif\n",
                common_part, hash, hash, text_string(&kernels));
    return out;
}
