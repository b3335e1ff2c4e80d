// Inlines the helpers that hold barriers or ask for ids, which must be rewritten with the kernel,
// and the small arithmetic ones that can then work on vectors.
#include "passes/transform/inline/inline.h"
#include "passes/transform/merge/merge.h"

// A larger helper is called once for each lane, and not widened.
enum { MAX_WIDENED_HELPER_NODES = 300, MAX_WIDENED_CALLS = 32 };

static bool is_arithmetic_helper(const Merge *merge, const Node *call) {
    const Node *helper = call_definition(call);
    if (!type_is_arithmetic(call->type) || node_size(helper) > MAX_WIDENED_HELPER_NODES ||
        !effects_is_pure(call) || node_is_in_fallback(call) ||
        !expression_is_always_evaluated(call, node_statement(call)))
        return false;
    const Nodes parameters = function_parameters(merge->cx, helper);
    FOR_EACH (parameter, &parameters)
        if (!type_is_arithmetic((*parameter)->type) && (*parameter)->type->kind != TYPE_POINTER)
            return false;
    return true;
}

static bool must_inline(const Node *call) {
    return effects_of_node(call) & (EFFECTS_MEETING | EFFECTS_QUERY);
}

static Node *next_call(const Merge *merge, bool widens, const Map *refused) {
    const Uniformity *uniformity = uniformity_analyze(merge->cx, merge->run->function);
    FOR_EACH_NODE (node, merge_body(merge)) {
        const Node *helper = node->kind == NODE_CALL ? call_definition(node) : NULL;
        if (helper && (must_inline(node) || (widens && !map_has(refused, helper) &&
                                             (uniformity_of(uniformity, node) & ALONG_X) &&
                                             is_arithmetic_helper(merge, node))))
            return node;
    }
    return NULL;
}

bool merge_inline(Merge *merge) {
    const bool widens = merge_find_step(merge, "widen");
    Map refused = {0};
    int count = 0;
    for (Node *call; (call = next_call(merge, widens && count < MAX_WIDENED_CALLS, &refused));) {
        const char *obstacle = NULL;
        if (inline_call(merge->run, call, &obstacle))
            count++;
        else if (must_inline(call))
            return pass_declined(merge->run, call,
                                 "'%s' uses ids or barriers, and cannot be inlined: %s",
                                 call_name(call), obstacle);
        else
            map_add(merge->cx, &refused, call_definition(call));
    }
    return true;
}
