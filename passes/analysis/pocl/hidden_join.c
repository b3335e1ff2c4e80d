// Looks for a test at which work-items may part, and which LLVM may place behind the stop.
#include "passes/analysis/pocl/hidden_join.h"

#include "passes/analysis/effects.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/pocl/barrier_choice.h"
#include "passes/analysis/pocl/barrier_tails.h"

static bool may_be_skipped(const Node *part, const Node *whole) {
    for (const Node *node = part; node != whole; node = node->parent)
        if (barrier_tails_is_branch(node->parent) && node_index(node) != IF_CONDITION)
            return true;
    return false;
}

// Whether work-items may part at the node, other than to skip the stop.
static bool may_part_beside(Context *cx, const Uniformity *uniformity, const Node *node,
                            const Node *stop) {
    if (node->kind == NODE_CALL)
        return barrier_tails_count_branches(cx, node) > 0;
    const Node *test = barrier_tails_is_branch(node) ? node_condition(node) : NULL;
    return test && uniformity_of(uniformity, test) &&
           (!node_contains(node, stop) || node_contains(test, stop));
}

// The `if` of `for (...) { if (a < b) break; ... }`, where the loop has no other jump; or NULL.
static const Node *find_sole_exit(const Node *loop) {
    const Node *jump = NULL;
    FOR_EACH_NODE (node, loop) {
        if (!(effects_of_node(node) & EFFECTS_JUMP))
            continue;
        if (jump)
            return NULL;
        jump = node;
    }
    const Node *test = jump ? node_enclosing(jump, NODE_IF) : NULL;
    const bool is_plain = test && test->parent == loop_body(loop) && !test->children[IF_ELSE] &&
                          statement_unbraced(test->children[IF_THEN]) == jump &&
                          !expression_is_logical(node_strip(test->children[IF_CONDITION]));
    return is_plain ? test : NULL;
}

// The part of a stop whose tests may be no part of it to LLVM, but stand behind it; or NULL.
static const Node *find_trailing_part(const Node *stop) {
    if (!node_is_loop(stop))
        return NULL;
    return effects_of(loop_body(stop)) & (EFFECTS_JUMP & ~EFFECT_CONTINUES) ? stop
                                                                            : loop_condition(stop);
}

bool hidden_join_may_follow(Context *cx, const Uniformity *uniformity, const Node *stop,
                            const Node *whole) {
    const bool is_skipped = may_be_skipped(stop, whole);
    if (is_skipped && !uniformity_of_control(uniformity, stop))
        return true;
    if (!is_skipped && barrier_tails_count_branches(cx, stop) == 0)
        return false;
    const Node *trailing = find_trailing_part(stop);
    const Node *sole_exit = trailing == stop ? find_sole_exit(stop) : NULL;
    FOR_EACH_NODE (node, whole) {
        if (!may_part_beside(cx, uniformity, node, stop))
            continue;
        if (is_skipped || !node_contains(stop, node) ||
            (trailing && node != sole_exit && node_contains(trailing, node)))
            return true;
    }
    return false;
}
