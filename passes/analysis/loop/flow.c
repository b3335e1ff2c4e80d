// Where jumps go, and which code is sure to run.
#include "passes/analysis/loop.h"

Node *loop_of_jump(const Node *jump) {
    Node *owner = jump->parent;
    while (owner && !node_is_loop(owner) &&
           !(owner->kind == NODE_SWITCH && jump->kind == NODE_BREAK))
        owner = owner->parent;
    return owner;
}

static bool loop_always_runs(Context *cx, const Node *loop, const Node *part) {
    if (part == loop_body(loop)) {
        CountedLoop counted;
        return loop->kind == NODE_DO ||
               (!loop_analyze(cx, loop, &counted) && loop_trip_count(&counted) > 0);
    }
    return loop->kind != NODE_DO && part != loop_step(loop);
}

static bool always_runs(Context *cx, const Node *parent, const Node *child) {
    if (node_is_loop(parent))
        return loop_always_runs(cx, parent, child);
    if (parent->kind == NODE_SIZEOF || parent->kind == NODE_TYPEOF)
        return false;
    if (node_is_choice(parent) || parent->kind == NODE_SWITCH)
        return child == parent->children[0];
    // In an expression, a statement expression may jump before any other operand is evaluated.
    uint32_t end = node_is_expression(parent) ? parent->count : node_index(child);
    for (uint32_t i = 0; i < end; i++)
        if (parent->children[i] != child && effects_of(parent->children[i]) & EFFECTS_JUMP)
            return false;
    return true;
}

bool loop_always_reaches(Context *cx, const Node *statement, const Node *node) {
    for (; node != statement; node = node->parent)
        if (!always_runs(cx, node->parent, node))
            return false;
    return true;
}

bool loop_repeats(const Node *node) {
    int64_t test;
    return node_is_loop(node) &&
           !(node->kind == NODE_DO && constant_integer(loop_condition(node), &test) && test == 0);
}

bool loop_is_innermost(const Node *loop) {
    FOR_EACH_NODE (node, loop_body(loop))
        if (loop_repeats(node))
            return false;
    return true;
}
