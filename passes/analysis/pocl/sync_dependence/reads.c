// Each read of the variable must be of a kind that is known to be safe.
#include "passes/analysis/pocl/sync_dependence/reads.h"

#include "passes/analysis/effects.h"

static bool is_read(const Node *name) {
    return effects_use(name) & (USE_READ | USE_ADDRESS);
}

static bool is_reset_by(const Node *loop, const Symbol *variable) {
    const Node *reset =
        node_is_loop(loop) && loop_init(loop) ? statement_assignment(loop_init(loop)) : NULL;
    return reset && expression_symbol(reset->children[LEFT]) == variable &&
           !effects_mentions(reset->children[RIGHT], variable);
}

// As the counter of a loop that does not hold `statement`, which may be NULL.
static bool is_reused(const Node *read, const Node *statement) {
    for (const Node *loop = read; loop; loop = loop->parent)
        if (is_reset_by(loop, read->symbol) && !node_contains(loop, statement))
            return true;
    return false;
}

static bool only_counts(const Symbol *variable, const Node *statement) {
    FOR_EACH (use, &variable->uses)
        if (is_read(*use) && !is_reused(*use, node_contains(statement, *use) ? NULL : statement))
            return false;
    return true;
}

// LLVM would hand the value on to a load that comes before the next barrier.
static bool may_be_loaded_back(const Node *store) {
    const Node *function = node_enclosing(store, NODE_FUNCTION);
    const Effects reads =
        effects_of(store) & EFFECT_WRITES_LOCAL ? EFFECT_READS_LOCAL : EFFECT_READS_GLOBAL;
    for (const Node *node = node_skip(function, store);
         node && !(effects_of_node(node) & EFFECT_BARRIER); node = node_next(function, node))
        if (effects_of_node(node) & reads)
            return true;
    return false;
}

// Whether it goes to memory in straight code behind the statement.
static bool is_stored_at_once(const Node *read, const Node *statement) {
    const Node *store = node_statement(read);
    if (store->kind != NODE_EXPRESSION ||
        (effects_of(store) & (EFFECT_WRITES_VARIABLE | EFFECT_WRITES_PRIVATE)))
        return false;
    for (; statement->parent && !node_is_loop(statement->parent); statement = statement->parent) {
        const Node *block = statement->parent;
        for (uint32_t i = node_index(statement) + 1; block->kind == NODE_BLOCK && i < block->count;
             i++) {
            const Node *next = block->children[i];
            if ((next->kind != NODE_EXPRESSION && next->kind != NODE_DECLARATION) ||
                (effects_of(next) & EFFECTS_MEETING))
                return false;
            if (next == store)
                return !may_be_loaded_back(store);
        }
    }
    return false;
}

static bool is_carried_over_barrier(const Symbol *variable, const Node *statement) {
    for (const Node *loop = node_enclosing_loop(statement);
         loop && !node_contains(loop_body(loop), variable->declaration);
         loop = node_enclosing_loop(loop))
        if (effects_of(loop) & EFFECTS_MEETING)
            return true;
    return false;
}

bool reads_may_cross_barrier(const Symbol *variable, const Node *statement, bool is_past_stops) {
    if (is_carried_over_barrier(variable, statement))
        return !only_counts(variable, statement);
    const Node *loop = node_enclosing_loop(statement);
    if (is_past_stops && !loop)
        return false;
    bool may_follow = loop && !node_contains(loop_body(loop), variable->declaration);
    FOR_EACH (use, &variable->uses) {
        if (node_contains(statement, *use))
            may_follow = true;
        else if (may_follow && is_read(*use) && !is_reused(*use, statement) &&
                 !is_stored_at_once(*use, statement))
            return true;
    }
    return false;
}
