#include "passes/analysis/pocl/regular.h"

#include "passes/analysis/effects.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/pocl/barrier_choice.h"
#include "passes/analysis/pocl/builtin_code.h"
#include "passes/analysis/pocl/kept_values.h"
#include "passes/analysis/pocl/loop_barriers.h"
#include "passes/analysis/uniformity.h"

static bool has_hidden_code(const Node *function) {
    FOR_EACH_NODE (node, function)
        if (builtin_code_of(node) == CODE_BRANCHES)
            return true;
    return effects_of(function) & EFFECT_UNKNOWN;
}

// LLVM may make a branch of a comparison whose answer is used as a number.
static bool may_part(Context *cx, const Node *function) {
    const Uniformity *uniformity = uniformity_analyze(cx, function);
    FOR_EACH_NODE (node, function) {
        const bool may_select =
            builtin_code_of(node) == CODE_SELECTS || expression_is_comparison(node);
        const Node *test = may_select ? node : barrier_choice_test_of(node);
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
    bool is_in_step = true;
    FOR_EACH (each, &functions) {
        if (has_hidden_code(*each))
            return false;
        is_in_step = is_in_step && !may_part(cx, *each);
    }
    return is_in_step || has_one_way(cx, &functions);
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
            if (node->kind == NODE_SWITCH ||
                (effects_of_node(node) & (EFFECTS_JUMP & ~EFFECT_RETURNS)) ||
                (loop_repeats(node) && (*function != kernel || !only_counts(cx, node))))
                return false;
        }
    }
    return true;
}
