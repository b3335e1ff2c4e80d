// Looks for a test at which work-items may part, and which LLVM may place behind the stop.
#include "passes/analysis/pocl/hidden_join.h"

#include "passes/analysis/effects.h"
#include "passes/analysis/loop.h"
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
    const Node *test = node_is_loop(node)              ? loop_condition(node)
                       : barrier_tails_is_branch(node) ? node->children[IF_CONDITION]
                                                       : NULL;
    return test && uniformity_of(uniformity, test) &&
           (!node_contains(node, stop) || node_contains(test, stop));
}

// As in `for (...) { if (a < b) break; ... }`, with no other jump.
static bool is_sole_exit(const Node *test, const Node *loop) {
    if (test->kind != NODE_IF || test->parent != loop_body(loop) || test->children[IF_ELSE] ||
        expression_is_logical(node_strip(test->children[IF_CONDITION])))
        return false;
    const Node *jump = statement_unbraced(test->children[IF_THEN]);
    FOR_EACH_NODE (node, loop)
        if (node != jump && (effects_of_node(node) & EFFECTS_JUMP))
            return false;
    return true;
}

// Whether the node may be no part of a loop that it seems to end, but a test behind that loop.
static bool may_follow_exit(const Node *node, const Node *stop) {
    if (!node_is_loop(stop) || is_sole_exit(node, stop))
        return false;
    return (effects_of(loop_body(stop)) & (EFFECTS_JUMP & ~EFFECT_CONTINUES)) ||
           (loop_condition(stop) && node_contains(loop_condition(stop), node));
}

bool hidden_join_may_follow(Context *cx, const Uniformity *uniformity, const Node *stop,
                            const Node *whole) {
    const bool is_skipped = may_be_skipped(stop, whole);
    if (is_skipped && !uniformity_of_control(uniformity, stop))
        return true;
    if (!is_skipped && barrier_tails_count_branches(cx, stop) == 0)
        return false;
    FOR_EACH_NODE (node, whole)
        if (may_part_beside(cx, uniformity, node, stop) &&
            (is_skipped || !node_contains(stop, node) || may_follow_exit(node, stop)))
            return true;
    return false;
}
