// Lockstep shows in fences and volatile accesses, which order nothing between work-items unless
// they run in step. A wait is a loop whose end depends on what an atomic or a volatile load saw.
// The one such loop known to end by itself retries a compare-and-swap of what it has just read:
//
//     do {
//         seen = *cell;
//     } while (atomic_cmpxchg(cell, seen, seen * 2) != seen);
#include "passes/analysis/schedule.h"

#include <string.h>

#include "frontend/sema/builtin.h"
#include "frontend/support/map.h"
#include "passes/analysis/affine.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/lockstep.h"
#include "passes/analysis/loop.h"

enum { EFFECTS_OBSERVE = EFFECT_ATOMIC | EFFECT_VOLATILE };

// ---- What a loop's end depends on ----

// The variables that depend on what other work-items do while the loop runs.
typedef struct Taint {
    Context *cx;
    Map variables;
    Effects reads; // of the address spaces to which such a value was stored
    bool has_grown;
} Taint;

// A compare-and-exchange also reports through its second argument.
static bool is_discarded(const Node *node) {
    return node_is(node_user(node), NODE_EXPRESSION) && call_builtin(node) &&
           !strstr(call_name(node), "compare_exchange");
}

static bool is_tainted(const Taint *taint, const Node *root) {
    FOR_EACH_NODE (node, root) {
        if (!is_discarded(node) && (effects_of_node(node) & (EFFECTS_OBSERVE | taint->reads)))
            return true;
        if (node->kind == NODE_NAME && map_has(&taint->variables, node->symbol))
            return true;
    }
    return false;
}

static void taint_writes(Taint *taint, const Node *root) {
    FOR_EACH_NODE (node, root) {
        const bool is_written = node->kind == NODE_VARIABLE ||
                                (node->kind == NODE_NAME && symbol_is_variable(node->symbol) &&
                                 (effects_use(node) & (USE_WRITE | USE_ADDRESS)));
        if (is_written)
            taint->has_grown |= map_add(taint->cx, &taint->variables, node->symbol);
    }
    const Effects effects = effects_of(root), before = taint->reads;
    for (AddressSpace space = SPACE_PRIVATE; space < SPACE_GENERIC; space++)
        if (effects & effects_writing(space))
            taint->reads |= effects_reading(space);
    taint->has_grown |= taint->reads != before;
}

// What decides whether, or how often, the parts of a statement run. NULL if nothing does.
static Node *test_of(const Node *statement) {
    if (node_is_loop(statement))
        return loop_condition(statement);
    const bool chooses = statement->kind == NODE_IF || statement->kind == NODE_SWITCH;
    return chooses ? statement->children[IF_CONDITION] : NULL;
}

static Taint find_taint(Context *cx, const Node *loop) {
    Taint taint = {cx, .has_grown = true};
    while (taint.has_grown) {
        taint.has_grown = false;
        FOR_EACH_NODE (node, loop) {
            const bool is_whole = node->kind == NODE_VARIABLE ||
                                  (node_is_expression(node) && node_is_statement(node->parent));
            if (is_whole && is_tainted(&taint, node))
                taint_writes(&taint, node == test_of(node->parent) ? node->parent : node);
        }
    }
    return taint;
}

static bool leaves(const Node *jump, const Node *loop) {
    return jump->kind == NODE_RETURN || jump->kind == NODE_GOTO ||
           (jump->kind == NODE_BREAK && loop_of_jump(jump) == loop);
}

static bool end_depends_on_others(Context *cx, const Node *loop) {
    Taint taint = find_taint(cx, loop);
    bool has_exit = false, skips = false;
    FOR_EACH_NODE (node, loop) {
        has_exit |= leaves(node, loop);
        skips |=
            test_of(node) && (effects_of(node) & EFFECTS_JUMP) && is_tainted(&taint, test_of(node));
    }
    if (skips) // any of its writes, by a `continue` or the `break` of an inner loop
        taint_writes(&taint, loop_body(loop));
    return (has_exit && skips) || is_tainted(&taint, loop_condition(loop));
}

// ---- Compare-and-swap ----

static bool is_swap(const Node *node) {
    const Builtin *builtin = call_builtin(node);
    return builtin && builtin->family == BUILTIN_ATOMIC && node->count > 3 &&
           (strstr(call_name(node), "cmpxchg") || strstr(call_name(node), "compare_exchange"));
}

// The expression inside any casts, reinterpretations and address-of.
static const Node *strip_conversions(const Node *expression) {
    for (;;) {
        expression = node_strip(expression);
        const bool reinterprets =
            call_builtin(expression) && call_builtin(expression)->family == BUILTIN_REINTERPRET;
        if (!reinterprets && expression->kind != NODE_CAST &&
            !node_is_unary(expression, OP_ADDRESS))
            return expression;
        expression = expression->children[expression->count - 1];
    }
}

static const Symbol *variable_of(const Node *expression) {
    const Symbol *variable = effects_variable(strip_conversions(expression));
    return symbol_is_private(variable) ? variable : NULL;
}

// Whether it is a load of the cell that the swap works on, or an atomic on that cell.
static bool loads_cell(Context *cx, const Node *load, const Node *swap) {
    const Node *cell = swap->children[1];
    if (!(effects_of_node(load) & (EFFECT_READS_GLOBAL | EFFECT_READS_LOCAL)))
        return false;
    if (load == swap || node_equal(load, strip_conversions(cell)))
        return true;
    const bool is_atomic = call_builtin(load) && call_builtin(load)->family == BUILTIN_ATOMIC;
    const Affine address = is_atomic ? affine_of(cx, load->children[1]) : affine_address(cx, load);
    return polynomial_equal(address.value, affine_of(cx, cell).value);
}

// The variable that an initializer or an assignment sets; otherwise NULL.
// Whether the loop gives the variable nothing but what it finds in the swap's cell, unchanged.
static bool holds_cell(Context *cx, const Node *loop, const Node *swap, const Symbol *variable,
                       Map *seen) {
    bool is_refreshed = false;
    if (!variable || !map_add(cx, seen, variable))
        return false;
    FOR_EACH_NODE (node, loop) {
        if (is_swap(node) && expression_is_address(node->children[2]))
            is_refreshed |= variable_of(node->children[2]) == variable;
        if (effects_variable_set_by(node) != variable)
            continue;
        const Node *value = strip_conversions(node->children[node->count - 1]);
        if (node->op != OP_NONE ||
            !(loads_cell(cx, value, swap) || holds_cell(cx, loop, swap, variable_of(value), seen)))
            return false;
        is_refreshed = true;
    }
    return is_refreshed;
}

// Whether it is the swap, or a variable to which the swap's statement gives the result.
static bool is_result(const Node *value, const Node *swap) {
    value = strip_conversions(value);
    if (node_contains(value, swap))
        return value == swap ||
               (value->kind == NODE_ASSIGN && is_result(value->children[RIGHT], swap));
    const Node *write = swap;
    while (write->parent && write->kind != NODE_ASSIGN && write->kind != NODE_VARIABLE)
        write = write->parent;
    if (!write->parent || strip_conversions(write->children[write->count - 1]) != swap)
        return false;
    return variable_of(value) && variable_of(value) == effects_variable_set_by(write);
}

// Whether the test is `outcome` once the swap succeeds.
static bool tells_success(const Node *test, bool outcome, const Node *swap) {
    test = node_strip(test);
    if (node_is_unary(test, OP_NOT))
        return tells_success(test->children[OPERAND], !outcome, swap);
    if (node_is_binary(test, outcome ? OP_OR : OP_AND))
        return tells_success(test->children[LEFT], outcome, swap) ||
               tells_success(test->children[RIGHT], outcome, swap);
    if (!node_is_binary(test, outcome ? OP_EQUAL : OP_NOT_EQUAL))
        return outcome && test == swap && expression_is_address(swap->children[2]);
    const Symbol *expected = variable_of(swap->children[2]);
    const Node *left = test->children[LEFT], *right = test->children[RIGHT];
    return (variable_of(left) == expected && is_result(right, swap)) ||
           (variable_of(right) == expected && is_result(left, swap));
}

static bool ends_on_success(Context *cx, const Node *loop, const Node *swap) {
    if (loop_condition(loop) && tells_success(loop_condition(loop), false, swap))
        return true;
    const Nodes statements = statement_list(cx, loop_body(loop));
    FOR_EACH (statement, &statements)
        if ((*statement)->kind == NODE_IF &&
            leaves(statement_final((*statement)->children[IF_THEN]), loop) &&
            tells_success((*statement)->children[IF_CONDITION], true, swap))
            return true;
    return false;
}

static bool retries_swap(Context *cx, const Node *loop) {
    const Node *swap = NULL;
    FOR_EACH_NODE (node, loop) {
        if (node->kind == NODE_CONTINUE || (is_swap(node) && swap))
            return false;
        swap = is_swap(node) ? node : swap;
    }
    if (!swap || !holds_cell(cx, loop, swap, variable_of(swap->children[2]), &(Map){0}))
        return false;
    const Node *statement = node_statement(swap);
    const bool is_on_each_trip =
        statement == loop || statement == loop_body(loop) || statement->parent == loop_body(loop);
    return is_on_each_trip && ends_on_success(cx, loop, swap);
}

// ---- The search ----

static bool may_wait(Context *cx, const Node *node) {
    if (node->kind == NODE_GOTO)
        return effects_of(node_enclosing(node, NODE_FUNCTION)) & EFFECTS_OBSERVE;
    return loop_repeats(node) && (effects_of(node) & EFFECTS_OBSERVE) &&
           end_depends_on_others(cx, node) && !retries_swap(cx, node);
}

// Use bits, if the node is a volatile object of that space.
static unsigned volatile_use(const Node *node, AddressSpace space) {
    const bool is_object = node_is_expression(node) && node->type && node->type->kind != TYPE_ARRAY;
    return is_object && node->type->is_volatile && node->type->space == space
               ? effects_use(node) & (USE_READ | USE_WRITE)
               : USE_NONE;
}

static const char *lockstep_reason(const Node *node, unsigned *global_uses) {
    *global_uses |= volatile_use(node, SPACE_GLOBAL) | volatile_use(node, SPACE_GENERIC);
    if (*global_uses == (USE_READ | USE_WRITE))
        return "volatile memory that is stored and loaded may rely on work-items running in step";
    if (volatile_use(node, SPACE_LOCAL))
        return "volatile local memory may rely on work-items running in step";
    if (call_builtin(node) && (effects_of_node(node) & EFFECT_FENCE))
        return "a memory fence may rely on work-items running in step";
    return NULL;
}

ScheduleReliance schedule_find_reliance(Context *cx, const Node *function) {
    const Node *load = lockstep_find_load(cx, function);
    if (load)
        return (ScheduleReliance){LOCKSTEP_REASON, load};
    if (!(effects_of(function->children[FUNCTION_BODY]) & (EFFECTS_OBSERVE | EFFECT_FENCE)))
        return (ScheduleReliance){0};
    const Nodes functions = function_with_callees(cx, function);
    unsigned global_uses = USE_NONE;
    FOR_EACH (each, &functions) {
        FOR_EACH_NODE (node, *each) {
            const char *reason = may_wait(cx, node) ? "this loop may wait for another work-item"
                                                    : lockstep_reason(node, &global_uses);
            if (reason)
                return (ScheduleReliance){reason, node};
        }
    }
    return (ScheduleReliance){0};
}

bool schedule_may_spin(Context *cx, const Node *function) {
    const Nodes functions = function_with_callees(cx, function);
    FOR_EACH (each, &functions)
        FOR_EACH_NODE (node, *each)
            if (loop_repeats(node) ? is_tainted(&(Taint){.cx = cx}, node) : may_wait(cx, node))
                return true;
    return false;
}
