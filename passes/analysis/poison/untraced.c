// Asks of each divisor and conversion, in a function and in each call of its helpers.
#include "passes/analysis/computable.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/poison.h"
#include "passes/analysis/poison/constancy.h"
#include "passes/analysis/poison/hazard.h"
#include "passes/analysis/range.h"

enum { MAX_TRIPS = 64 };

static bool is_hazard(Context *cx, const Node *node) {
    if (!node_is_expression(node) || !node->type)
        return false;
    const bool divides = hazard_is_divisor(node) && type_is_integer(type_lane(node->parent->type));
    return (divides || hazard_integer_made_of(cx, node) || hazard_updates_through_float(node)) &&
           !loop_evaluate(node, &(Value){0});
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

// The search sees what becomes of a divisor that is just an argument.
static bool is_safe_divisor(Context *cx, const Node *function, const Node *node, Ranges **ranges) {
    if (!hazard_is_divisor(node) || !type_is_integer(node->type))
        return false;
    const Symbol *symbol = expression_symbol(node);
    if (symbol && symbol->kind == SYMBOL_PARAMETER && !symbol_may_change(symbol) &&
        symbol_is_entry_point(function->symbol))
        return true;
    *ranges = *ranges ? *ranges : ranges_create(cx, function);
    return range_of(*ranges, node).least > 0 || is_positive_on_each_trip(cx, node);
}

static const Node *find_in(Context *cx, Activation *activation, const Node *function) {
    Ranges *ranges = NULL;
    FOR_EACH_NODE (node, function) {
        if (is_hazard(cx, node) && constancy_of(activation, node) == CONSTANCY_UNTRACED &&
            !is_safe_divisor(cx, function, node, &ranges))
            return node;
        if (!call_definition(node) || !holds_hazard(cx, call_definition(node)))
            continue;
        Activation *callee = constancy_enter(activation, node);
        const Node *found = callee ? find_in(cx, callee, call_definition(node)) : node;
        if (found)
            return found;
    }
    return NULL;
}

const Node *poison_find_untraced(Context *cx, const Node *function, bool reveals_arguments) {
    return holds_hazard(cx, function)
               ? find_in(cx, constancy_begin(cx, function, reveals_arguments), function)
               : NULL;
}
