// LLVM learns too much along a path to say which tests it threads, so every one counts.
#include "passes/analysis/pocl/threading.h"

#include "passes/analysis/effects.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/pocl/barrier_choice.h"
#include "passes/analysis/pocl/barrier_tails.h"
#include "passes/analysis/pocl/latent_test.h"

static bool may_part(Context *cx, const Uniformity *uniformity, const Node *statement) {
    FOR_EACH_NODE (node, statement) {
        const Node *test = node_condition(node), *latent = latent_test_of(node);
        const bool may_differ = test ? uniformity_of(uniformity, test) : node->kind == NODE_CALL;
        if ((may_differ && barrier_tails_count_branches(cx, node) > 0) ||
            (latent && uniformity_of(uniformity, latent)))
            return true;
    }
    return false;
}

static bool always_waits(Context *cx, const Node *statement) {
    return (effects_of(statement) & EFFECT_BARRIER) &&
           barrier_tails_count_branches(cx, statement) == 0;
}

// The next statement in which work-items may part, unless a barrier comes first. For the end of a
// helper it is the FUNCTION.
static Node *branch_behind(Context *cx, const Uniformity *uniformity, Node *statement) {
    for (; statement->parent->kind != NODE_FUNCTION; statement = statement->parent) {
        const Node *block = statement->parent;
        for (uint32_t i = node_index(statement) + 1; block->kind == NODE_BLOCK && i < block->count;
             i++) {
            if (may_part(cx, uniformity, block->children[i]))
                return block->children[i];
            if (always_waits(cx, block->children[i]))
                return NULL;
        }
    }
    return symbol_is_entry_point(statement->parent->symbol) ? NULL : statement->parent;
}

static bool has_several_ways_out(Context *cx, const Node *statement) {
    Value value;
    if (node_is_loop(statement))
        return !loop_has_constant_trips(cx, statement) ||
               (effects_of(loop_body(statement)) & EFFECTS_JUMP);
    return statement->kind != NODE_IF || !loop_evaluate(statement->children[IF_CONDITION], &value);
}

Node *threading_find(Context *cx, const Uniformity *uniformity, Node *statement,
                     bool ends_in_branch) {
    if (!ends_in_branch && !has_several_ways_out(cx, statement))
        return NULL;
    Node *next = branch_behind(cx, uniformity, statement);
    // What follows a helper is its callers' concern.
    return node_is(next, NODE_FUNCTION) && !ends_in_branch ? NULL : next;
}
