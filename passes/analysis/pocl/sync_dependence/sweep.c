// One sweep in source order. It follows which variables hold data that stem from an id. Any other
// assignment is suspect within a loop that work-items leave at different trips, or under tests that
// mix uniform and divergent ones.
#include "passes/analysis/pocl/sync_dependence.h"

#include "frontend/support/map.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/pocl/barrier_tails.h"
#include "passes/analysis/pocl/evident.h"
#include "passes/analysis/pocl/sync_dependence/origins.h"
#include "passes/analysis/pocl/sync_dependence/reads.h"
#include "passes/analysis/uniformity.h"

typedef struct Sweep {
    Context *cx;
    const Uniformity *uniformity;
    const Evidence *evidence;
    Origins *origins;
    Map irregular; // statements
    // The last barrier, or loop that PoCL may add one to. NULL in a helper, whose call any may
    // follow.
    const Node *last_stop;
    bool is_past_stops;
    int mixing_tests; // since the last barrier
} Sweep;

// ---- Irregular statements ----

static bool is_divergent_below(const Sweep *sweep, const Node *node, const Node *top) {
    for (; node->parent != top; node = node->parent) {
        const Node *test = node->parent;
        if ((node_is_choice(test) || test->kind == NODE_SWITCH) &&
            node_index(node) != IF_CONDITION &&
            uniformity_of(sweep->uniformity, test->children[IF_CONDITION]))
            return true;
    }
    return false;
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
        if (node_is_loop(node) && has_divergent_test(sweep, node))
            map_add(sweep->cx, &sweep->irregular, node);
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

// ---- Mixed tests ----

// As in `if (u && ...)`, `if (u) return;`, and `if (u) break;` among barriers.
static bool only_skips(const Node *test) {
    while (node_is_binary(test, OP_AND) || test->kind == NODE_PAREN) {
        test = test->parent;
        if (test->kind == NODE_IF && !test->children[IF_ELSE] &&
            !(effects_of(test) & EFFECT_WRITES_VARIABLE))
            return true;
    }
    test = node_statement(test);
    const Node *arm = test->kind == NODE_IF && !test->children[IF_ELSE]
                          ? statement_unbraced(test->children[IF_THEN])
                          : NULL;
    return node_is(arm, NODE_RETURN) ||
           (node_is(arm, NODE_BREAK) && (effects_of(loop_of_jump(arm)) & EFFECTS_MEETING));
}

static bool may_repeat_alike(const Sweep *sweep, const Node *loop) {
    return !uniformity_of(sweep->uniformity, loop_condition(loop)) ||
           !evident_control(sweep->evidence, loop);
}

// The operands of && and || are asked about by themselves.
static bool may_be_uniform(const Sweep *sweep, const Node *test) {
    return !uniformity_of(sweep->uniformity, test) ||
           (!expression_is_logical(node_strip(test)) && !evident_test(sweep->evidence, test));
}

// LLVM may lead a uniform test straight to code that a later, divergent one leads to as well. It
// copies no barrier, and the tests that passes write guard other code than the author's. In a
// helper any test may be uniform.
static bool may_mix(const Sweep *sweep, const Node *node) {
    Value value;
    if (node->kind != NODE_CALL && node->kind != NODE_SWITCH && !node_is_choice(node) &&
        !loop_repeats(node))
        return false;
    if ((node->flags & NODE_FRESH) || (sweep->last_stop && is_divergent_below(sweep, node, NULL)))
        return false;
    if (node->kind == NODE_CALL)
        return call_definition(node) &&
               barrier_tails_count_branches(sweep->cx, call_definition(node)) > 0;
    if (node_is_loop(node)) // by the test that leads past it
        return !loop_has_constant_trips(sweep->cx, node) && !(effects_of(node) & EFFECTS_MEETING) &&
               (!sweep->last_stop || may_repeat_alike(sweep, node));
    if (loop_evaluate(node->children[IF_CONDITION], &value) || (effects_of(node) & EFFECTS_MEETING))
        return false;
    const bool steers = node_is(node_statement(node), NODE_IF) || expression_is_logical(node);
    if (!steers && barrier_tails_count_branches(sweep->cx, node) == 0)
        return false;
    return !sweep->last_stop ||
           (may_be_uniform(sweep, node->children[IF_CONDITION]) && !only_skips(node));
}

// Whether just one test that may differ steers the node or its value, and that may also be uniform.
static bool has_one_doubtful_test(const Sweep *sweep, const Node *node) {
    Nodes choices = {0};
    for (const Node *outer = node->parent; outer; outer = outer->parent)
        VECTOR_PUSH(sweep->cx, &choices, (Node *)outer);
    FOR_EACH_NODE (part, node)
        VECTOR_PUSH(sweep->cx, &choices, part);
    int divergent = 0;
    bool is_doubtful = false;
    FOR_EACH (choice, &choices) {
        if ((!node_is_choice(*choice) && (*choice)->kind != NODE_SWITCH) ||
            !uniformity_of(sweep->uniformity, (*choice)->children[IF_CONDITION]))
            continue;
        divergent++;
        is_doubtful = may_mix(sweep, *choice);
    }
    return divergent == 1 && is_doubtful;
}

// Whether a divergent test steers the node or its value, behind a test that may mix with it.
static bool is_mixed(const Sweep *sweep, const Node *node) {
    int tests = sweep->mixing_tests;
    bool is_steered = uniformity_of_control(sweep->uniformity, node);
    FOR_EACH_NODE (part, node) {
        tests += may_mix(sweep, part);
        is_steered |=
            node_is_choice(part) && uniformity_of(sweep->uniformity, part->children[IF_CONDITION]);
    }
    // No test mixes with itself, and in a helper the divergent one was always counted.
    return is_steered && tests > (!sweep->last_stop || has_one_doubtful_test(sweep, node));
}

// The outermost statement around a node that has no barrier and does not hold `outside`.
static const Node *statement_around(const Node *node, const Node *outside) {
    node = node_statement(node);
    while (node->parent->kind != NODE_FUNCTION && !node_contains(node->parent, outside) &&
           !(effects_of(node->parent) & EFFECTS_MEETING))
        node = node->parent;
    return node;
}

// ---- Values ----

// LLVM may work out `j + id` only after the loop over j, where that is all that is needed.
static bool is_from_counter(const Sweep *sweep, const Node *value, const Symbol *variable) {
    if ((effects_of(value) & (EFFECTS_READ | EFFECT_ATOMIC)) || effects_mentions(value, variable))
        return false;
    FOR_EACH_NODE (node, value)
        if (node->kind == NODE_NAME && symbol_is_private(node->symbol) &&
            !effects_is_fixed(node->symbol) && !origins_last_had_id(sweep->origins, node->symbol))
            return true;
    return false;
}

// ---- The sweep. Each visit returns whether a value may cross a barrier ----

static bool is_chosen(const Node *value) {
    FOR_EACH_NODE (node, value)
        if (node_is_choice(node))
            return true;
    return false;
}

// For an assignment or a VARIABLE.
static bool visit_write(Sweep *sweep, const Node *write, const Symbol *variable,
                        const Node *value) {
    const bool is_suspect =
        !origins_include_id(sweep->origins, value) || is_from_counter(sweep, value, variable);
    origins_note_write(sweep->origins, variable, value);
    if (!is_suspect)
        return false;
    if (write->kind == NODE_VARIABLE)
        return is_mixed(sweep, value) && !uniformity_of_control(sweep->uniformity, write) &&
               (!sweep->is_past_stops || node_enclosing_loop(write));
    const Node *statement =
        is_mixed(sweep, write) &&
                (uniformity_of_write(sweep->uniformity, write) || is_chosen(write))
            ? statement_around(write, variable->declaration)
            : irregular_around(sweep, write, variable->declaration);
    return statement && reads_may_cross_barrier(variable, statement, sweep->is_past_stops);
}

// What a helper hands to its caller.
static bool visit_result(const Sweep *sweep, const Node *statement, const Node *value) {
    return (is_mixed(sweep, statement) || irregular_around(sweep, statement, NULL)) &&
           (!origins_include_id(sweep->origins, value) || is_from_counter(sweep, value, NULL));
}

static bool visit(Sweep *sweep, const Node *node) {
    sweep->is_past_stops |= node == sweep->last_stop;
    const bool waits =
        (node_is_loop(node) ? effects_of(node) : effects_of_node(node)) & EFFECTS_MEETING;
    sweep->mixing_tests = waits ? 0 : sweep->mixing_tests + may_mix(sweep, node);
    if (node->kind == NODE_RETURN && node->children[OPERAND])
        return visit_result(sweep, node, node->children[OPERAND]);
    if (node->kind == NODE_VARIABLE && symbol_is_private(node->symbol) &&
        node->children[VARIABLE_INITIALIZER])
        return visit_write(sweep, node, node->symbol, node->children[VARIABLE_INITIALIZER]);
    if (!expression_is_assignment(node))
        return false;
    const Node *target = node->children[LEFT];
    const Node *value = effects_use(target) & USE_READ ? node : node->children[RIGHT];
    const Symbol *variable = effects_variable(target);
    if (symbol_is_private(variable))
        return visit_write(sweep, node, variable, value);
    return (effects_of(node) & EFFECT_WRITES_PRIVATE) && visit_result(sweep, node, value);
}

static const Node *find_last_stop(const Sweep *sweep, const Node *function) {
    const Node *last = NULL;
    FOR_EACH_NODE (node, function)
        if ((effects_of_node(node) & EFFECTS_MEETING) ||
            (loop_repeats(node) && may_repeat_alike(sweep, node)))
            last = node;
    return last;
}

static bool has_crossing(Context *cx, const Node *function, bool is_helper) {
    Sweep sweep = {.cx = cx, .uniformity = uniformity_analyze(cx, function)};
    sweep.evidence = evident_prepare(cx, function, sweep.uniformity);
    sweep.origins = origins_create(cx, function);
    sweep.last_stop = is_helper ? NULL : find_last_stop(&sweep, function);
    find_irregular(&sweep, function);
    FOR_EACH_NODE (node, function)
        if (visit(&sweep, node))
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
