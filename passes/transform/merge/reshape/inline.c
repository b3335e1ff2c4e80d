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

// Inlines the first call that should be; false if there is none, or it had to decline.
static bool inline_next(Merge *merge, bool widens, Map *refused, bool *has_declined) {
    const Uniformity *uniformity = uniformity_analyze(merge->cx, merge->run->function);
    const Nodes calls = node_collect(merge->cx, merge_body(merge), NODE_CALL);
    FOR_EACH (call, &calls) {
        const char *obstacle = NULL;
        const Node *helper = call_definition(*call);
        if (!helper)
            continue;
        const bool must = effects_of_node(*call) & (EFFECTS_MEETING | EFFECTS_QUERY);
        if (!must &&
            !(widens && !map_has(refused, helper) && (uniformity_of(uniformity, *call) & ALONG_X) &&
              is_arithmetic_helper(merge, *call)))
            continue;
        if (inline_call(merge->run, *call, &obstacle))
            return true;
        map_add(merge->cx, refused, helper);
        if (must) {
            *has_declined = !pass_declined(merge->run, *call,
                                           "'%s' uses ids or barriers, and cannot be inlined: %s",
                                           call_name(*call), obstacle);
            return false;
        }
    }
    return false;
}

bool merge_inline(Merge *merge, bool widens) {
    Map refused = {0};
    bool has_declined = false;
    for (int count = 0;
         inline_next(merge, widens && count < MAX_WIDENED_CALLS, &refused, &has_declined);)
        count++;
    return !has_declined;
}
