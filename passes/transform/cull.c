// cull: a work-group in which no work-item has work leaves at once. In a kernel with barriers the
// items cannot do so one by one, so they vote.
//
//     bool inside = x < width;              bool inside = x < width;
//     for (...) {                       =>  the group votes on `inside`, and returns if none is
//         ...                               for (...) {
//         barrier(CLK_LOCAL_MEM_FENCE);         ...
//     }                                     }
//     if (inside) out[x] = sum;             if (inside) out[x] = sum;
//
// It is legal where
//   - all work-items reach the vote, and the condition has one value for each from there on;
//   - an item for which it is false changes nothing but its own variables and local memory. That
//     follows from the tests around each other effect: they need the condition, or a flag that is
//     set only under it.
#include "passes/analysis/effects.h"
#include "passes/analysis/local.h"
#include "passes/analysis/overflow.h"
#include "passes/analysis/schedule.h"
#include "passes/analysis/uniformity.h"
#include "passes/framework/pass.h"
#include "passes/rewrite/compose.h"

enum {
    MAX_CONDITIONS = 16,
    MAX_SWEEPS = 8,
    VOTE_BYTES = 4,
    FIRST_WITH_ATOMICS = 110,
};

typedef struct Condition {
    Node *test;
    uint32_t place; // the first statement of the body before which it can be evaluated
} Condition;

typedef VECTOR(Condition) Conditions;

// What follows for a work-item for which `test` is false.
typedef struct Idleness {
    Context *cx;
    const Node *test;
    Map may_be_set; // the variables that need not be zero, by Symbol
} Idleness;

// ---- Find ----

static bool is_listed(const Conditions *conditions, const Node *test) {
    FOR_EACH (condition, conditions)
        if (node_equal(condition->test, test))
            return true;
    return false;
}

static void add_conjuncts(Context *cx, const Node *body, Node *test, Conditions *conditions) {
    test = node_strip(test);
    if (node_is_binary(test, OP_AND)) {
        add_conjuncts(cx, body, test->children[LEFT], conditions);
        add_conjuncts(cx, body, test->children[RIGHT], conditions);
        return;
    }
    if (conditions->count == MAX_CONDITIONS || is_listed(conditions, test) ||
        !effects_is_harmless(test) || (effects_of(test) & EFFECTS_READ) ||
        overflow_find(cx, NULL, test, NULL).count)
        return;
    const Node *place = effects_earliest_place(cx, test, body);
    if (place)
        VECTOR_PUSH(cx, conditions, (Condition){test, node_index(place)});
}

// From the last test on, since a kernel's results are stored at its end.
static Conditions find_conditions(Context *cx, const Node *body) {
    Conditions conditions = {0};
    const Nodes branches = node_collect_backward(cx, body, NODE_IF);
    FOR_EACH (branch, &branches)
        add_conjuncts(cx, body, (*branch)->children[IF_CONDITION], &conditions);
    return conditions;
}

// ---- Check ----

static bool is_flag(const Symbol *symbol) {
    return symbol_is_private(symbol) && symbol->kind == SYMBOL_VARIABLE && !symbol->is_escaped &&
           type_is_integer(symbol->type) && !symbol->type->is_volatile;
}

static bool is_zero(const Idleness *idleness, const Node *expression) {
    const Node *node = node_strip(expression);
    const Symbol *symbol = expression_symbol(node);
    int64_t value;
    if (node_is_binary(node, OP_AND))
        return is_zero(idleness, node->children[LEFT]) || is_zero(idleness, node->children[RIGHT]);
    if (node_equal(node, idleness->test) && effects_names_reach(idleness->cx, idleness->test, node))
        return true;
    if (is_flag(symbol))
        return !map_has(&idleness->may_be_set, symbol);
    return node_is_expression(node) && constant_integer(node, &value) && value == 0;
}

static bool is_skipped(const Idleness *idleness, const Node *node) {
    const Node *branch = node->parent;
    return branch->kind == NODE_IF && node == branch->children[IF_THEN] &&
           is_zero(idleness, branch->children[IF_CONDITION]) && !(effects_of(node) & EFFECTS_ENTRY);
}

// As effects_next(), but passes over the branches that an idle work-item does not take.
static const Node *next_reached(const Idleness *idleness, const Node *root, const Node *node) {
    node = effects_next(root, node);
    while (node && is_skipped(idleness, node))
        node = node_skip(root, node);
    return node;
}

// The flag to which the node may give another value than zero; else NULL.
static const Symbol *flag_set_by(const Idleness *idleness, const Node *node) {
    const bool is_declared = node->kind == NODE_VARIABLE;
    if (!is_declared && !expression_is_assignment(node))
        return NULL;
    const Symbol *flag = is_declared ? node->symbol : expression_symbol(node->children[LEFT]);
    if (!is_flag(flag) || (is_declared && !node->children[VARIABLE_INITIALIZER]))
        return NULL;
    if (!is_declared && (node->kind != NODE_ASSIGN || node->op != OP_NONE))
        return flag;
    return is_zero(idleness, node->children[is_declared ? VARIABLE_INITIALIZER : RIGHT]) ? NULL
                                                                                         : flag;
}

// Starts from all flags being zero, and gives that up for each one that reached code may set.
static bool settle_flags(Idleness *idleness, const Node *body) {
    for (int sweep = 0; sweep < MAX_SWEEPS; sweep++) {
        bool has_grown = false;
        for (const Node *node = body; node; node = next_reached(idleness, body, node)) {
            const Symbol *flag = flag_set_by(idleness, node);
            if (flag && !map_has(&idleness->may_be_set, flag)) {
                map_put(idleness->cx, &idleness->may_be_set, flag, idleness);
                has_grown = true;
            }
        }
        if (!has_grown)
            return true;
    }
    return false;
}

static bool guards_all_effects(Context *cx, const Node *body, const Condition *condition) {
    Idleness idleness = {cx, .test = condition->test};
    if (!settle_flags(&idleness, body))
        return false;
    for (const Node *node = body->children[condition->place]; node;
         node = next_reached(&idleness, body, node))
        if (effects_of_node(node) & (EFFECT_WRITES_GLOBAL | EFFECT_UNKNOWN))
            return false;
    return true;
}

// The first statement from `place` on that holds a barrier; the body's count if there is none.
static uint32_t next_barrier(const Node *body, uint32_t place) {
    while (place < body->count && !(effects_of(body->children[place]) & EFFECT_BARRIER))
        place++;
    return place;
}

// Nor may some of them wait at an earlier barrier, which the others would meet with the vote's.
static bool is_reached_by_all(const Uniformity *uniformity, const Node *body, const Node *place) {
    for (const Node *node = body; node != place; node = node_next(body, node))
        if ((effects_of_node(node) & EFFECT_BARRIER) &&
            (!call_builtin(node) || uniformity_of_control(uniformity, node)))
            return false;
    return !uniformity_of_control(uniformity, place);
}

// All that can be voted on before the earliest possible barrier, joined. No test if there are none.
static Condition choose_condition(Context *cx, const Node *kernel) {
    const Node *body = kernel->children[FUNCTION_BODY];
    const Uniformity *uniformity = uniformity_analyze(cx, kernel);
    const Conditions conditions = find_conditions(cx, body);
    Condition chosen = {0};
    uint32_t earliest = body->count;
    FOR_EACH (condition, &conditions) {
        const uint32_t barrier = next_barrier(body, condition->place);
        if (barrier == body->count || barrier > earliest ||
            !is_reached_by_all(uniformity, body, body->children[condition->place]) ||
            !guards_all_effects(cx, body, condition))
            continue;
        if (barrier < earliest)
            chosen = (Condition){0};
        earliest = barrier;
        chosen.test = compose_join(cx, OP_AND, chosen.test, condition->test);
        chosen.place = condition->place > chosen.place ? condition->place : chosen.place;
    }
    return chosen;
}

static bool check_room(PassRun *run) {
    const int64_t stated = step_integer(run->step, "arguments");
    const LocalObjects objects = local_objects(run->cx, run->function, stated ? NULL : run->hint);
    FOR_EACH (object, &objects)
        if (object->bytes == 0 && !(stated && object->symbol->kind == SYMBOL_PARAMETER))
            return pass_needs_flag(run, run->function, "--launch",
                                   "the vote may not fit beside '%s', whose size is not known",
                                   object->symbol->name->text);
    if (local_room(run->settings->target, local_total_bytes(&objects) + stated) < VOTE_BYTES)
        return pass_declined(run, run->function, "no local memory is left for a vote");
    return true;
}

static bool check_kernel(PassRun *run) {
    const Node *kernel = run->function;
    const Effects effects = effects_of(kernel);
    const Effects forbidden =
        effects & (EFFECT_GOTO | EFFECT_COLLECTIVE | EFFECT_VOLATILE | EFFECT_STRAY);
    if (!(effects & EFFECT_BARRIER)) {
        pass_skipped(run, kernel, "without a barrier, idle work-items leave by themselves");
        return false;
    }
    if (!symbol_is_entry_point(kernel->symbol))
        return pass_declined(run, kernel, "another function calls this kernel");
    if (forbidden)
        return pass_declined(run, kernel, "the kernel holds %s", effects_describe(forbidden));
    if (options_standard(run->cx->options) < FIRST_WITH_ATOMICS)
        return pass_declined(run, kernel, "a vote needs the atomics of OpenCL C 1.1");
    FOR_EACH_NODE (node, kernel)
        if (!run->settings->assume_no_pocl && node->kind == NODE_IF &&
            (effects_of(node) & EFFECT_BARRIER))
            return pass_declined(run, node,
                                 "groups skip a barrier here, and PoCL may go wrong if they can "
                                 "leave before it too; " REMARK_UNLESS_NO_POCL);
    const ScheduleReliance reliance = schedule_find_reliance(run->cx, kernel);
    return reliance.reason ? pass_declined(run, reliance.at, "%s", reliance.reason)
                           : check_room(run);
}

// ---- Rewrite ----

// The last barrier leaves nothing between two of them but the test, which PoCL may run twice.
static void rewrite(PassRun *run, Condition condition) {
    Context *cx = run->cx;
    const Type *type = type_qualified(cx, type_basic(TYPE_INT), SPACE_LOCAL, false);
    Node *flag = build_name(cx, pass_fresh_name(run, "has_work"), type);
    Node *vote = quote_statement(
        cx,
        "{ $1 if (get_local_id(0) + get_local_id(1) + get_local_id(2) == 0) $2 = 0;"
        "  barrier(CLK_LOCAL_MEM_FENCE); if ($3) atomic_or(&$2, 1); barrier(CLK_LOCAL_MEM_FENCE);"
        "  if (!$2) return; barrier(CLK_LOCAL_MEM_FENCE); }",
        build_declaration(cx, type, flag->name, NULL), flag, condition.test);
    edit_comment(cx, vote->children[0], "A group in which no work-item has work ends here.");
    Node *first = run->function->children[FUNCTION_BODY]->children[condition.place];
    pass_applied(run, first, "a group in which no work-item has work returns before this");
    FOR_EACH_CHILD (statement, vote)
        edit_insert_before(cx, first, statement);
    pass_leave_note(run);
}

static void run_cull(PassRun *run) {
    if (!pass_selects(run, run->function) || !check_kernel(run))
        return;
    const Condition condition = choose_condition(run->cx, run->function);
    if (condition.test)
        rewrite(run, condition);
    else
        pass_declined(run, run->function,
                      "no test that is known before a barrier stands around every store");
}

const Pass pass_cull = {
    .name = "cull",
    .summary = "ends a work-group early if none of its work-items has work",
    .run = run_cull,
    .flags = PASS_KERNELS_ONLY,
    .keys = {{"arguments", "the most bytes that the __local arguments take; by default as launched",
              KEY_INTEGER, 1, INT32_MAX}},
};
