// One sweep in source order. It follows which variables hold data that stem from an id. Any other
// assignment within a statement that work-items leave at different places is suspect, and each read
// of its variable must then be of a kind that is known to be safe.
#include "passes/analysis/sync_dependence.h"

#include "frontend/support/map.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/uniformity.h"

typedef struct Sweep {
    Context *cx;
    const Uniformity *uniformity;
    Map irregular; // statements
    Map from_ids;  // by Symbol: not NULL while its value stems from an id
    // The last barrier, or loop that PoCL may add one to. NULL in a helper, whose call any may
    // follow.
    const Node *last_stop;
    bool is_past_stops;
} Sweep;

// ---- Irregular statements ----

static bool is_divergent_below(const Sweep *sweep, const Node *node, const Node *top) {
    for (node = node->parent; node != top; node = node->parent)
        if ((node_is_choice(node) || node->kind == NODE_SWITCH) &&
            uniformity_of(sweep->uniformity, node->children[IF_CONDITION]))
            return true;
    return false;
}

// Whether both a uniform test and a divergent one can lead straight to an arm.
static bool has_mixed_entry(const Sweep *sweep, const Node *choice) {
    FOR_EACH_NODE (node, choice->children[IF_CONDITION])
        if (expression_is_logical(node) &&
            (node->op == OP_OR || choice->children[IF_ELSE] || node->parent != choice) &&
            !uniformity_of(sweep->uniformity, node->children[LEFT]) &&
            uniformity_of(sweep->uniformity, node->children[RIGHT]))
            return true;
    return false;
}

// LLVM may merge one arm of a uniform choice with a like arm of a divergent choice in another.
static void mark_uniform_choices_around(Sweep *sweep, const Node *divergent) {
    for (const Node *node = divergent->parent; node; node = node->parent) {
        const bool has_several_arms = node->kind == NODE_SWITCH || node->kind == NODE_CONDITIONAL ||
                                      (node->kind == NODE_IF && node->children[IF_ELSE]);
        if (has_several_arms && !(effects_of(node) & EFFECTS_MEETING) &&
            !uniformity_of_control(sweep->uniformity, node->children[IF_THEN]))
            map_add(sweep->cx, &sweep->irregular, node);
    }
}

// A counter that several loops share varies if it does in any of them.
static bool has_divergent_test(const Sweep *sweep, const Node *loop) {
    CountedLoop counted;
    if (!uniformity_of(sweep->uniformity, loop_condition(loop)))
        return false;
    return loop_analyze(sweep->cx, loop, &counted) || !counted.counter.start || !counted.bound ||
           !counted.counter.stride || uniformity_of(sweep->uniformity, counted.counter.start) ||
           uniformity_of(sweep->uniformity, counted.bound);
}

static void find_irregular(Sweep *sweep, const Node *function) {
    FOR_EACH_NODE (node, function) {
        const bool is_choice = node->kind == NODE_IF || node->kind == NODE_CONDITIONAL;
        if ((node_is_loop(node) && has_divergent_test(sweep, node)) ||
            (is_choice && has_mixed_entry(sweep, node)))
            map_add(sweep->cx, &sweep->irregular, node);
        if ((is_choice || node->kind == NODE_SWITCH) &&
            !uniformity_of_control(sweep->uniformity, node) &&
            uniformity_of(sweep->uniformity, node->children[IF_CONDITION]))
            mark_uniform_choices_around(sweep, node);
        if (node->kind != NODE_BREAK && node->kind != NODE_RETURN)
            continue;
        const Node *left =
            node->kind == NODE_BREAK ? loop_of_jump(node) : node_enclosing_loop(node);
        if (left && is_divergent_below(sweep, node, left))
            map_add(sweep->cx, &sweep->irregular, left);
    }
}

// The outermost one around a node that does not hold `outside`, or NULL. What a loop does before
// its first test is not in it.
static const Node *irregular_around(const Sweep *sweep, const Node *node, const Node *outside) {
    const Node *found = NULL;
    for (; node->parent && !node_contains(node->parent, outside); node = node->parent)
        if (map_has(&sweep->irregular, node->parent) && node != loop_init(node->parent))
            found = node->parent;
    return found;
}

static bool holds_irregular(const Sweep *sweep, const Node *value) {
    FOR_EACH_NODE (node, value)
        if (map_has(&sweep->irregular, node))
            return true;
    return false;
}

// ---- Values ----

static bool stems_from_id(const Sweep *sweep, const Node *value) {
    if (effects_of(value) & (EFFECT_GLOBAL_ID | EFFECT_LOCAL_ID | EFFECT_ATOMIC))
        return true;
    FOR_EACH_NODE (node, value)
        if (node->kind == NODE_NAME && map_get(&sweep->from_ids, node->symbol))
            return true;
    return false;
}

// LLVM may work out `j + id` only after the loop over j, where that is all that is needed.
static bool is_from_counter(const Sweep *sweep, const Node *value, const Symbol *variable) {
    if ((effects_of(value) & (EFFECTS_READ | EFFECT_ATOMIC)) || effects_mentions(value, variable))
        return false;
    FOR_EACH_NODE (node, value)
        if (node->kind == NODE_NAME && symbol_is_private(node->symbol) &&
            !effects_is_fixed(node->symbol) && !map_get(&sweep->from_ids, node->symbol))
            return true;
    return false;
}

// ---- Safe reads ----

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

static bool may_cross(const Sweep *sweep, const Symbol *variable, const Node *statement) {
    if (is_carried_over_barrier(variable, statement))
        return !only_counts(variable, statement);
    const Node *loop = node_enclosing_loop(statement);
    if (sweep->is_past_stops && !loop)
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

// ---- The sweep. Each visit returns whether a value may cross a barrier ----

static bool visit_assignment(Sweep *sweep, const Node *assignment) {
    const Node *target = assignment->children[LEFT];
    const Symbol *variable = effects_variable(target);
    if (!symbol_is_private(variable))
        return false;
    const Node *value = is_read(target) ? assignment : assignment->children[RIGHT];
    const bool is_from_id = stems_from_id(sweep, value);
    const bool is_suspect = !is_from_id || is_from_counter(sweep, value, variable);
    map_put(sweep->cx, &sweep->from_ids, variable, is_from_id ? (Node *)assignment : NULL);
    const Node *statement = holds_irregular(sweep, value) ? node_statement(assignment)
                            : is_suspect
                                ? irregular_around(sweep, assignment, variable->declaration)
                                : NULL;
    return statement && may_cross(sweep, variable, statement);
}

static bool visit(Sweep *sweep, const Node *node) {
    sweep->is_past_stops |= node == sweep->last_stop;
    if ((node->kind == NODE_PARAMETER && !sweep->last_stop) ||
        (node->kind == NODE_VARIABLE && stems_from_id(sweep, node)))
        map_put(sweep->cx, &sweep->from_ids, node->symbol, (Node *)node);
    const Node *result = node->kind == NODE_RETURN ? node->children[OPERAND] : NULL;
    if (result)
        return holds_irregular(sweep, result) ||
               (irregular_around(sweep, node, NULL) &&
                (!stems_from_id(sweep, result) || is_from_counter(sweep, result, NULL)));
    if (node->kind == NODE_VARIABLE && symbol_is_private(node->symbol) &&
        holds_irregular(sweep, node))
        return !sweep->is_past_stops || node_enclosing_loop(node);
    return expression_is_assignment(node) && visit_assignment(sweep, node);
}

static const Node *find_last_stop(const Uniformity *uniformity, const Node *function) {
    const Node *last = NULL;
    FOR_EACH_NODE (node, function)
        if ((effects_of_node(node) & EFFECTS_MEETING) ||
            (loop_repeats(node) && !uniformity_of(uniformity, loop_condition(node))))
            last = node;
    return last;
}

static bool has_crossing(Context *cx, const Node *function, bool is_helper) {
    Sweep sweep = {.cx = cx, .uniformity = uniformity_analyze(cx, function)};
    sweep.last_stop = is_helper ? NULL : find_last_stop(sweep.uniformity, function);
    find_irregular(&sweep, function);
    FOR_EACH_NODE (node, function)
        if (sweep.irregular.entries && visit(&sweep, node))
            return true;
    return false;
}

bool sync_dependence_crosses_barrier(Context *cx, const Node *function) {
    if (!(effects_of(function) & EFFECTS_MEETING))
        return false;
    const Nodes functions = function_with_callees(cx, function);
    FOR_EACH (each, &functions)
        if (has_crossing(cx, *each, *each != function))
            return true;
    return false;
}
