// Each test and jump that leads past a barrier is held against the list in the header.
#include "passes/analysis/pocl/skipped_barriers.h"

#include "passes/analysis/effects.h"
#include "passes/analysis/group.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/pocl/barrier_choice.h"

static bool waits(const Node *code) {
    return effects_of(code) & EFFECT_BARRIER;
}

static const Node *enclosing_test(const Node *node) {
    do
        node = node->parent;
    while (node && !barrier_choice_is_test(node));
    return node;
}

static bool has_waiting_arm(const Node *test) {
    for (uint32_t i = IF_THEN; i < test->count; i++)
        if (waits(test->children[i]))
            return true;
    return false;
}

static bool is_in_waiting_loop(const Node *node) {
    for (const Node *loop = node_enclosing_loop(node); loop; loop = node_enclosing_loop(loop))
        if (waits(loop))
            return true;
    return false;
}

static bool skips(const Node *node, bool precedes_barrier) {
    if (node->kind == NODE_BREAK || node->kind == NODE_CONTINUE)
        return waits(loop_of_jump(node));
    if (node->kind == NODE_RETURN)
        return precedes_barrier || is_in_waiting_loop(node);
    return node->kind == NODE_GOTO || (barrier_choice_is_test(node) && has_waiting_arm(node));
}

static bool is_lone_if(const Node *test) {
    return node_is(test, NODE_IF) && !test->children[IF_ELSE] && !enclosing_test(test);
}

static bool is_plain(const Node *skip, const Node *body, bool may_have_columns) {
    if (skip->kind == NODE_IF)
        return is_lone_if(skip) && (!may_have_columns || statement_final(body) == skip);
    const Node *test = enclosing_test(skip);
    if (!is_lone_if(test) || waits(test) || statement_final(test->children[IF_THEN]) != skip)
        return false;
    const Node *loop = node_enclosing_loop(test);
    return skip->kind == NODE_BREAK ? loop_repeats(loop) : skip->kind == NODE_RETURN && !loop;
}

static Nodes find_skips(Context *cx, const Node *function) {
    const Node *last = NULL;
    FOR_EACH_NODE (node, function)
        if (effects_of_node(node) & EFFECT_BARRIER)
            last = node;
    Nodes found = {0};
    bool precedes_barrier = true;
    FOR_EACH_NODE (node, function) {
        precedes_barrier &= node != last;
        if (last && skips(node, precedes_barrier && !node_contains(node, last)))
            VECTOR_PUSH(cx, &found, node);
    }
    return found;
}

bool skipped_barriers_are_plain(Context *cx, const Node *kernel) {
    const bool may_have_columns = group_may_be_column(cx, kernel);
    const Nodes functions = function_with_callees(cx, kernel);
    FOR_EACH (function, &functions) {
        const Nodes found = find_skips(cx, *function);
        FOR_EACH (skip, &found)
            if (!symbol_is_entry_point((*function)->symbol) ||
                !is_plain(*skip, kernel->children[FUNCTION_BODY], may_have_columns))
                return false;
    }
    return true;
}
