// One sweep in source order. It follows which variables hold data that stem from an id, notes the
// other assignments within statements that work-items leave at different places, and looks for a
// read of such a value once a barrier has followed its statement.
#include "passes/analysis/sync_dependence.h"

#include "frontend/support/map.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/uniformity.h"

// Where a value comes from.
typedef struct Origin {
    const Node *statement; // the irregular one
    const Node *stop;      // the latest at that time
} Origin;

typedef struct Sweep {
    Context *cx;
    const Uniformity *uniformity;
    Map irregular;    // statements
    Map from_ids;     // by Symbol: not NULL while its value stems from an id
    Map origins;      // by Symbol; NULL if its value depends on no such statement
    const Node *stop; // the latest barrier, or loop that PoCL may add one to
    bool is_helper;   // then a barrier may follow its call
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

static void find_irregular(Sweep *sweep, const Node *function) {
    FOR_EACH_NODE (node, function) {
        if ((node_is_loop(node) && uniformity_of(sweep->uniformity, loop_condition(node))) ||
            (node->kind == NODE_IF && has_mixed_entry(sweep, node)))
            map_add(sweep->cx, &sweep->irregular, node);
        if (node->kind != NODE_BREAK && node->kind != NODE_RETURN)
            continue;
        const Node *left =
            node->kind == NODE_BREAK ? loop_of_jump(node) : node_enclosing_loop(node);
        if (left && is_divergent_below(sweep, node, left))
            map_add(sweep->cx, &sweep->irregular, left);
    }
}

// The innermost one around a node, or NULL. What a loop does before its first test is not in it.
static const Node *irregular_around(const Sweep *sweep, const Node *node) {
    for (; node->parent; node = node->parent)
        if (map_has(&sweep->irregular, node->parent) && node != loop_init(node->parent))
            return node->parent;
    return NULL;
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

static bool is_read(const Node *name) {
    return effects_use(name) & (USE_READ | USE_ADDRESS);
}

// Whether the next trip of a loop around the statement starts by reading the variable.
static bool is_carried(const Symbol *variable, const Node *statement) {
    const Node *loop = node_enclosing_loop(statement);
    if (!loop || !(effects_of(loop) & EFFECTS_MEETING) ||
        node_contains(loop_body(loop), variable->declaration))
        return false;
    FOR_EACH (use, &variable->uses)
        if (node_contains(loop, *use))
            return is_read(*use);
    return false;
}

// ---- The sweep. Each visit returns whether a value crosses a barrier there ----

static bool visit_assignment(Sweep *sweep, const Node *assignment) {
    const Node *target = assignment->children[LEFT];
    const Symbol *variable = effects_variable(target);
    if (!symbol_is_private(variable))
        return false;
    const bool is_from_id =
        stems_from_id(sweep, is_read(target) ? assignment : assignment->children[RIGHT]);
    map_put(sweep->cx, &sweep->from_ids, variable, is_from_id ? (Node *)assignment : NULL);
    const Origin *before = map_get(&sweep->origins, variable);
    if (before && !is_read(target) && expression_symbol(target) &&
        !node_contains(before->statement, assignment))
        map_put(sweep->cx, &sweep->origins, variable, NULL);

    const Node *statement = irregular_around(sweep, assignment);
    if (is_from_id || !statement || node_contains(statement, variable->declaration))
        return false;
    if (!map_get(&sweep->origins, variable)) {
        Origin *origin = NEW(sweep->cx, Origin);
        *origin = (Origin){statement, sweep->stop};
        map_put(sweep->cx, &sweep->origins, variable, origin);
    }
    return is_carried(variable, statement);
}

// LLVM may put off what is computed from the value, so that stands for it. A loop that the value
// steers would be taken for uniform, and be given barriers.
static bool visit_read(Sweep *sweep, const Node *name) {
    Origin *origin = map_get(&sweep->origins, name->symbol);
    if (!origin || node_contains(origin->statement, name))
        return false;
    if (sweep->is_helper ||
        (sweep->stop != origin->stop && !node_contains(origin->statement, sweep->stop)))
        return true;
    const Node *user = name;
    while (!node_is_statement(user->parent)) {
        user = user->parent;
        const Symbol *variable = user->kind == NODE_VARIABLE ? user->symbol
                                 : expression_is_assignment(user)
                                     ? effects_variable(user->children[LEFT])
                                     : NULL;
        if (symbol_is_private(variable))
            map_put(sweep->cx, &sweep->origins, variable, origin);
    }
    const Node *statement = user->parent;
    FOR_EACH_NODE (node, statement)
        if (loop_repeats(node))
            return !stems_from_id(sweep, node == statement ? loop_condition(node) : user);
    return false;
}

static bool visit(Sweep *sweep, const Node *node) {
    if ((effects_of_node(node) & EFFECTS_MEETING) ||
        (loop_repeats(node) && !uniformity_of_control(sweep->uniformity, loop_body(node))))
        sweep->stop = node;
    if ((node->kind == NODE_PARAMETER && sweep->is_helper) ||
        (node->kind == NODE_VARIABLE && stems_from_id(sweep, node)))
        map_put(sweep->cx, &sweep->from_ids, node->symbol, (Node *)node);
    if (node->kind == NODE_RETURN)
        return node->children[OPERAND] && irregular_around(sweep, node) &&
               !stems_from_id(sweep, node);
    if (node->kind == NODE_NAME)
        return is_read(node) && visit_read(sweep, node);
    return expression_is_assignment(node) && visit_assignment(sweep, node);
}

static bool has_crossing(Context *cx, const Node *function, bool is_helper) {
    Sweep sweep = {
        .cx = cx, .uniformity = uniformity_analyze(cx, function), .is_helper = is_helper};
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
