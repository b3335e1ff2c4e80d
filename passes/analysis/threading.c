// A path knows something about a test that reads what the statement changes. And the last branch of
// a loop may be like any test behind it, if it has a part that no trip changes.
#include "passes/analysis/threading.h"

#include "passes/analysis/barrier_tails.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/loop.h"

enum { MAX_DEFINITIONS = 4 };

// NULL for a statement that branches in another way.
static const Node *test_of(const Node *statement) {
    const bool has_test = statement->kind == NODE_IF || statement->kind == NODE_SWITCH;
    return has_test ? statement->children[IF_CONDITION] : NULL;
}

// Whether it has one value throughout the region. A variable from within or behind it is followed
// to its value, `depth` times.
static bool is_steady(Context *cx, const Node *test, const Node *region, int depth) {
    if (effects_of(test) & (EFFECT_READS_LOCAL | EFFECTS_SIDE))
        return false;
    FOR_EACH_NODE (node, test) {
        if (node->kind != NODE_NAME ||
            (effects_is_invariant(node, region) && effects_names_reach(cx, node, region)))
            continue;
        const Node *value = effects_sole_value(node->symbol);
        if (!value || depth == 0 || !is_steady(cx, value, region, depth - 1))
            return false;
    }
    return true;
}

static bool has_steady_part(Context *cx, const Node *test, const Node *region) {
    test = node_strip(test);
    if (!expression_is_logical(test))
        return is_steady(cx, test, region, MAX_DEFINITIONS);
    return has_steady_part(cx, test->children[LEFT], region) ||
           has_steady_part(cx, test->children[RIGHT], region);
}

// The next statement that branches, unless a barrier comes first. For the end of a helper it is the
// FUNCTION, since anything may follow.
static Node *branch_behind(Context *cx, Node *statement) {
    for (; statement->parent->kind != NODE_FUNCTION; statement = statement->parent) {
        const Node *block = statement->parent;
        for (uint32_t i = node_index(statement) + 1; block->kind == NODE_BLOCK && i < block->count;
             i++) {
            if (barrier_tails_count_branches(cx, block->children[i]) > 0)
                return block->children[i];
            if (effects_of(block->children[i]) & EFFECTS_MEETING)
                return NULL;
        }
    }
    return symbol_is_entry_point(statement->parent->symbol) ? NULL : statement->parent;
}

static bool has_several_ways_out(Context *cx, const Node *statement) {
    Value value;
    return node_is_loop(statement) ? !loop_has_constant_trips(cx, statement)
                                   : !loop_evaluate(statement->children[IF_CONDITION], &value);
}

Node *threading_find(Context *cx, const Uniformity *uniformity, Node *statement, const Node *last) {
    Node *next = branch_behind(cx, statement);
    if (!next || !test_of(next))
        return last ? next : NULL;
    if (!uniformity_of(uniformity, test_of(next)))
        return NULL;
    if (!is_steady(cx, test_of(next), statement, MAX_DEFINITIONS))
        return last || has_several_ways_out(cx, statement) ? next : NULL;
    return last && (!test_of(last) || has_steady_part(cx, test_of(last), statement)) ? next : NULL;
}
