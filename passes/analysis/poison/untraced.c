// Asks of each divisor and conversion, in a function and in each call of its helpers.
#include "frontend/options.h"
#include "passes/analysis/computable.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/poison.h"
#include "passes/analysis/poison/constancy.h"
#include "passes/analysis/poison/fixing.h"
#include "passes/analysis/poison/hazard.h"
#include "passes/analysis/range.h"

enum { MAX_TRIPS = 64 };

// The least integer over -1 overflows.
static bool is_minus_one(const Node *operand) {
    int64_t value;
    return hazard_is_divisor(operand) && loop_evaluate_integer(operand, &value) && value == -1;
}

static bool is_hazard(Context *cx, const Node *node) {
    if (!node_is_expression(node) || !node->type)
        return false;
    const bool divides = hazard_is_divisor(node) && type_is_integer(type_lane(node->parent->type));
    if (!divides && !hazard_integer_made_of(cx, node) && !hazard_updates_through_float(node))
        return false;
    return !loop_evaluate(node, &(Value){0}) || is_minus_one(node);
}

static bool holds_hazard(Context *cx, const Node *code) {
    const Nodes parts = function_with_callees(cx, code);
    FOR_EACH (part, &parts)
        FOR_EACH_NODE (node, *part)
            if (is_hazard(cx, node))
                return true;
    return false;
}

static bool look_up_counter(void *data, const Node *expression, Value *result) {
    const Assumption *trip = data;
    const Symbol *symbol = expression->kind == NODE_NAME ? expression->symbol : NULL;
    if (symbol == trip->variable)
        return value_convert(trip->value, expression->type, result);
    const Node *value = symbol ? effects_sole_value(symbol) : NULL;
    return value && expression_symbol(value) == trip->variable &&
           node_enclosing_loop(value) == node_enclosing_loop(expression) &&
           node_contains(loop_body(node_enclosing_loop(value)), value) &&
           type_is_integer(expression->type) &&
           value_convert(trip->value, expression->type, result);
}

// As the stride of a tree is, which doubles.
static bool is_positive_on_each_trip(Context *cx, const Node *divisor) {
    const Node *loop = node_enclosing_loop(divisor);
    CountedLoop counted;
    Trips trips;
    if (!loop || loop_analyze(cx, loop, &counted) || counted.place != UPDATE_IN_STEP ||
        !node_contains(counted.body, divisor) ||
        !loop_simulate(cx, &counted, NULL, MAX_TRIPS, &trips))
        return false;
    FOR_EACH (counter, &trips.values) {
        Assumption trip = {counted.counter.variable, *counter};
        Value value;
        if (!constant_evaluate(divisor, &(Environment){look_up_counter, &trip}, &value) ||
            value.integer <= 0)
            return false;
    }
    return true;
}

static bool is_positive_divisor(Context *cx, const Node *function, const Node *node,
                                Ranges **ranges) {
    if (!hazard_is_divisor(node) || !type_is_integer(node->type))
        return false;
    *ranges = *ranges ? *ranges : ranges_create(cx, function);
    return range_of(*ranges, node).least > 0 || is_positive_on_each_trip(cx, node);
}

// ---- The search ----

typedef struct Search {
    Context *cx;
    bool reveals_arguments;
} Search;

// An argument that becomes a constant may fix anything, by way of the tests that it stands in.
// Under relaxed math, floats cancel as integers do.
static bool is_at_risk(const Search *search, Activation *activation, const Node *operand,
                       unsigned fixable) {
    const Constancy constancy = constancy_of(activation, operand);
    const BuildOptions *options = search->cx->options;
    const bool may_cancel =
        (options->finite_math || options->unsafe_math) && !hazard_is_divisor(operand);
    if (search->reveals_arguments || constancy == CONSTANCY_UNTRACED || may_cancel ||
        is_minus_one(operand))
        return true;
    return fixable & (constancy == CONSTANCY_UNTOUCHED ? FIXABLE_ARGUMENTS
                      : hazard_is_divisor(operand)     ? FIXABLE_INTEGERS
                                                       : FIXABLE_FLOATS);
}

static const Node *find_in(const Search *search, Activation *activation, const Node *function,
                           unsigned fixable) {
    Context *cx = search->cx;
    Ranges *ranges = NULL;
    FOR_EACH_NODE (node, function)
        fixable |= fixing_by(cx, activation, node);
    FOR_EACH_NODE (node, function) {
        if (is_hazard(cx, node) && is_at_risk(search, activation, node, fixable) &&
            !is_positive_divisor(cx, function, node, &ranges))
            return node;
        if (!call_definition(node) || !holds_hazard(cx, call_definition(node)))
            continue;
        Activation *callee = constancy_enter(activation, node);
        const Node *found = callee ? find_in(search, callee, call_definition(node), fixable) : node;
        if (found)
            return found;
    }
    return NULL;
}

const Node *poison_find_untraced(Context *cx, const Node *function, bool reveals_arguments) {
    if (!holds_hazard(cx, function))
        return NULL;
    return find_in(&(Search){cx, reveals_arguments}, constancy_begin(cx, function), function, 0);
}
