#include "passes/analysis/pocl/regular.h"

#include "frontend/sema/builtin.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/pocl/barrier_choice.h"
#include "passes/analysis/pocl/builtin_code.h"
#include "passes/analysis/pocl/kept_values.h"
#include "passes/analysis/pocl/latent_test.h"
#include "passes/analysis/pocl/loop_barriers.h"
#include "passes/analysis/uniformity.h"

static bool may_be_case(const Node *node) {
    int64_t value;
    if (!node_is_binary(node, OP_EQUAL) && !node_is_binary(node, OP_NOT_EQUAL))
        return false;
    FOR_EACH_CHILD (side, node)
        if (loop_evaluate_integer(side, &value) && value != 0)
            return true;
    return false;
}

static bool keeps_private_address(const Node *node) {
    if (node->kind == NODE_VARIABLE && symbol_is_private(node->symbol))
        return type_innermost(node->symbol->type)->kind == TYPE_UNION;
    if (node->kind != NODE_NAME || !symbol_is_private(node->symbol) ||
        !(effects_use(node) & USE_ADDRESS))
        return false;
    const Node *user = node_user(effects_outermost_part(node));
    return !call_builtin(node_is_unary(user, OP_ADDRESS) ? node_user(user) : user);
}

bool regular_has_oddity(Context *cx, const Node *function) {
    const Nodes functions = function_with_callees(cx, function);
    int cases = 0;
    FOR_EACH (each, &functions) {
        FOR_EACH_NODE (node, *each) {
            cases += may_be_case(node);
            if (cases > 1 || node->kind == NODE_SWITCH || keeps_private_address(node))
                return true;
        }
    }
    return false;
}

static bool has_hidden_code(const Node *function) {
    FOR_EACH_NODE (node, function)
        if (builtin_code_of(node) == CODE_BRANCHES)
            return true;
    return effects_of(function) & EFFECT_UNKNOWN;
}

static bool may_part(Context *cx, const Node *function) {
    const Uniformity *uniformity = uniformity_analyze(cx, function);
    FOR_EACH_NODE (node, function) {
        const Node *test = node_condition(node);
        test = test ? test : latent_test_of(node);
        if (test && uniformity_of(uniformity, test))
            return true;
    }
    return false;
}

static bool has_one_way(Context *cx, const Nodes *functions) {
    for (size_t i = 1; i < functions->count; i++)
        if (barrier_choice_may_stop(cx, functions->items[i]))
            return false;
    return loop_barriers_find(cx, functions->items[0]).choices == 0 &&
           !kept_values_may_be_chosen(cx, functions->items[0]);
}

bool regular_among_barriers(Context *cx, const Node *function) {
    const Nodes functions = function_with_callees(cx, function);
    FOR_EACH (each, &functions)
        if (has_hidden_code(*each))
            return false;
    if (has_one_way(cx, &functions))
        return true;
    FOR_EACH (each, &functions)
        if (may_part(cx, *each))
            return false;
    return true;
}

static bool only_counts(Context *cx, const Node *loop) {
    CountedLoop counted;
    return !loop_analyze(cx, loop, &counted) && counted.bound && counted.is_bound_invariant &&
           counted.is_step_invariant && !(counted.effects & EFFECTS_JUMP);
}

bool regular_nesting(Context *cx, const Node *kernel) {
    const Nodes functions = function_with_callees(cx, kernel);
    FOR_EACH (function, &functions) {
        FOR_EACH_NODE (node, *function) {
            if ((effects_of_node(node) & (EFFECTS_JUMP & ~EFFECT_RETURNS)) ||
                (loop_repeats(node) && (*function != kernel || !only_counts(cx, node))))
                return false;
        }
    }
    return true;
}
