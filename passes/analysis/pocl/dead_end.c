#include "passes/analysis/pocl/dead_end.h"

#include <math.h>

#include "frontend/options.h"
#include "frontend/sema/builtin.h"
#include "passes/analysis/affine.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/pocl/aside.h"
#include "passes/analysis/pocl/launch_sum.h"
#include "passes/analysis/pocl/overflow.h"
#include "passes/analysis/pocl/unset.h"

enum { MOST_STEP = 1 << 30 };

static const double MOST_FLOAT = 0x1p60; // no sum or product of two such is infinite

typedef struct Survey {
    Context *cx;
    Ranges *ranges;
    bool may_know_launch; // a test so far may have told LLVM the value of an id or an argument
} Survey;

// ---- Addresses ----

// Of what the node's user makes of it, or NULL.
static const Type *destination_of(Context *cx, const Node *node) {
    const Node *user = node->parent;
    switch (user->kind) {
    case NODE_CALL:
        return node_index(node) > 0 ? call_parameter_type(cx, user, node_index(node) - 1) : NULL;
    case NODE_RETURN:
        return node_enclosing(user, NODE_FUNCTION)->type->element;
    case NODE_INDEX:
    case NODE_MEMBER:
    case NODE_SIZEOF:
        return NULL;
    default:
        return node_is_unary(user, OP_DEREFERENCE) || node_condition(user) == node ? NULL
                                                                                   : user->type;
    }
}

static bool becomes_pointer(Context *cx, const Node *integer) {
    const Type *type = destination_of(cx, integer);
    return integer->parent->op == OP_NONE && type && type->kind == TYPE_POINTER;
}

// Rather than worked out from parameters and private variables.
static bool is_fetched(const Node *pointer) {
    if (pointer->kind == NODE_NAME)
        return !symbol_is_private(pointer->symbol);
    return pointer->kind == NODE_INDEX || pointer->kind == NODE_MEMBER ||
           pointer->kind == NODE_CALL || pointer->kind == NODE_COMPOUND_LITERAL ||
           node_is_unary(pointer, OP_DEREFERENCE);
}

// LLVM knows what lies in a vector, a table or a private array, and so that nothing lies outside.
static bool may_miss_element(const Survey *survey, const Node *subscript) {
    for (uint32_t side = LEFT; side <= RIGHT; side++) {
        const Type *whole = subscript->children[side]->type;
        if (whole->kind != TYPE_VECTOR &&
            (whole->kind != TYPE_ARRAY || whole->space == SPACE_LOCAL ||
             whole->space == SPACE_GLOBAL))
            continue;
        const int64_t count =
            whole->kind == TYPE_VECTOR ? type_width(whole) : (int64_t)whole->length;
        return !range_contains((Range){0, count - 1},
                               range_of(survey->ranges, subscript->children[RIGHT - side]));
    }
    return false;
}

// Of the four in which a vector of three is kept.
static bool reads_spare_lane(const Node *node) {
    const Node *user = node->parent;
    if (type_width(node->type) != 3)
        return false;
    if (user->kind == NODE_MEMBER)
        return name_is(user->name, "hi") || name_is(user->name, "odd");
    return call_builtin(user) && call_builtin(user)->family == BUILTIN_REINTERPRET;
}

// As in `if (bias) sum += bias[i];`.
static bool is_used_only_if_set(const Node *pointer) {
    const Node *choice = node_user(pointer);
    const Symbol *symbol = expression_symbol(pointer);
    if (!symbol || (choice->kind != NODE_IF && choice->kind != NODE_CONDITIONAL))
        return false;
    FOR_EACH (use, &symbol->uses)
        if (!node_contains(pointer, *use) && !node_contains(choice->children[IF_THEN], *use))
            return false;
    return symbol->kind == SYMBOL_PARAMETER && !symbol_may_change(symbol);
}

// On one side of the test, it may be null.
static bool is_tested(Context *cx, const Node *pointer) {
    if (expression_is_test(pointer))
        return !is_used_only_if_set(pointer);
    const Type *type = destination_of(cx, pointer);
    return type && type_is_integer(type_lane(type));
}

// LLVM knows its extent, which only a subscript is held to above.
static bool points_into_table(const Node *node) {
    return node->kind == NODE_STRING ||
           (node->kind == NODE_NAME && symbol_is_variable(node->symbol) &&
            node->type->space == SPACE_CONSTANT && (effects_use(node) & USE_ADDRESS));
}

static bool may_spoil_address(const Survey *survey, const Node *node) {
    if (!node_is_expression(node) || !node->type)
        return false;
    if (points_into_table(node))
        return true;
    if (node->type->kind == TYPE_POINTER)
        return is_fetched(node) || is_tested(survey->cx, node);
    return reads_spare_lane(node) || (node->kind == NODE_INDEX && may_miss_element(survey, node)) ||
           (type_is_integer(node->type) && becomes_pointer(survey->cx, node));
}

// ---- Loops ----

// As `id < n` is, which relates two unknowns.
static bool is_guard(Context *cx, const Node *test) {
    if (!expression_is_comparison(test) || test->op == OP_EQUAL || test->op == OP_NOT_EQUAL)
        return false;
    if (!type_is_integer(test->children[LEFT]->type) ||
        !type_is_integer(test->children[RIGHT]->type))
        return false;
    const Polynomial sum = polynomial_subtract(cx, affine_of(cx, test->children[LEFT]).value,
                                               affine_of(cx, test->children[RIGHT]).value);
    return sum.count > 1 && (node_is_loop(node_user(test)) || launch_sum_is(cx, sum));
}

static bool may_be_endless(const Survey *survey, const CountedLoop *counted) {
    const Induction *counter = &counted->counter;
    const Type *type = counter->variable->type;
    const bool is_below = counted->comparison == OP_LESS || counted->comparison == OP_LESS_EQUAL;
    const Range step = counter->step ? range_of(survey->ranges, counter->step) : (Range){1, 1};
    if (type_bits(type) < 32 || !type_is_integer(counted->compared) || step.least <= 0 ||
        !(loop_steps_toward_bound(counted) || (is_below && counter->op == OP_ADD)))
        return true;
    const bool is_strict = counted->comparison == OP_LESS || counted->comparison == OP_GREATER;
    if (is_strict && step.most == 1 && type_bits(counted->compared) == type_bits(type))
        return false;
    // The counter may now pass over its bound, and wrap.
    const bool is_signed = type_is_signed(type) && type_is_signed(counted->compared);
    if (!is_signed && !is_below)
        return true;
    const Range inner = {is_signed ? -MOST_STEP : 0, MOST_STEP};
    if (step.most <= MOST_STEP && range_contains(inner, range_of(survey->ranges, counted->bound)))
        return false;
    const Polynomial bound = affine_of(survey->cx, counted->bound).value;
    bool subtracts = bound.constant < 0;
    for (size_t i = 0; i < bound.count; i++)
        subtracts |= bound.terms[i].factor < 0;
    return survey->may_know_launch || bound.count == 0 || !launch_sum_is(survey->cx, bound) ||
           (!is_signed && subtracts);
}

// The loops that hold barriers, or that do not count, are left to regular.h.
static bool is_endless_count(const Survey *survey, const Node *loop) {
    CountedLoop counted;
    if (!loop_repeats(loop) || loop_has_constant_trips(survey->cx, loop))
        return false;
    if (!loop_condition(loop) || loop_evaluate(loop_condition(loop), &(Value){0}))
        return !(effects_of(loop_body(loop)) & EFFECTS_JUMP);
    return !(effects_of(loop) & EFFECT_BARRIER) && !loop_analyze(survey->cx, loop, &counted) &&
           counted.bound && may_be_endless(survey, &counted);
}

// ---- The search ----

// An unset float ends a path as an argument, and a reinterpreted one as a test too.
static bool passes_floats(const Nodes *functions) {
    FOR_EACH (function, functions)
        FOR_EACH_NODE (node, *function)
            if (node_is(node->parent, NODE_CALL) && node->type &&
                type_is_floating(type_lane(node->type)))
                return true;
    return false;
}

// Under finite math, what is worked out from an infinity or a NaN is poison.
static bool may_be_special(const Node *node) {
    if (!node_is_expression(node) || !node->type || !type_is_floating(type_lane(node->type)))
        return false;
    Value value;
    if (loop_evaluate(node, &value))
        return !(fabs(value.real) < MOST_FLOAT) ||
               (value.real == 0 && node->parent->op == OP_DIVIDE &&
                node == node->parent->children[RIGHT]);
    return call_is(node, "nan") ||
           (call_builtin(node) && call_builtin(node)->family == BUILTIN_REINTERPRET) ||
           (node->kind == NODE_NAME && !symbol_is_variable(node->symbol));
}

static bool never_returns(const Node *function) {
    return node_attribute(function, "noreturn") || node_has_keyword(function, "_Noreturn") ||
           function_prototype_attribute(function, "noreturn");
}

static bool holds_dead_end(Context *cx, const Node *function) {
    Survey survey = {cx, .ranges = ranges_create(cx, function)};
    FOR_EACH_NODE (node, function) {
        if ((cx->options->finite_math && may_be_special(node)) ||
            may_spoil_address(&survey, node) || is_endless_count(&survey, node))
            return true;
        if (expression_is_test(node) && !loop_has_constant_trips(cx, node_user(node)))
            survey.may_know_launch |= !is_guard(cx, node);
    }
    return overflow_may_be_seen(cx, function, survey.ranges);
}

bool dead_end_may_exist(Context *cx, const Node *function) {
    const Effects effects = effects_of(function);
    if ((effects & EFFECT_UNKNOWN) || // as __builtin_unreachable() is
        (!(effects & EFFECTS_MEETING) && aside_may_end_path(cx, function)))
        return true;
    const Nodes functions = function_with_callees(cx, function);
    const bool floats_matter = cx->options->finite_math || passes_floats(&functions);
    FOR_EACH (each, &functions)
        if (never_returns(*each) || holds_dead_end(cx, *each) ||
            unset_may_be_read(*each, floats_matter))
            return true;
    return false;
}
