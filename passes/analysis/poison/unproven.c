// Looks for a proof that no step can make poison of a division, a conversion or an `abs`.
#include "frontend/sema/builtin.h"
#include "passes/analysis/computable.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/poison.h"
#include "passes/analysis/poison/constants.h"
#include "passes/analysis/poison/hazard.h"

enum { MAX_TRIPS = 64 };

// What is known of one function.
typedef struct Facts {
    Context *cx;
    Ranges *ranges;
    const Inputs *inputs;
    const Constants *constants;
} Facts;

// ---- Divisors ----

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

static bool is_safe_divisor(const Facts *facts, const Node *divisor) {
    return range_of(facts->ranges, divisor).least > 0 ||
           (type_is_integer(divisor->type) && is_positive_on_each_trip(facts->cx, divisor)) ||
           inputs_hide(facts->inputs, divisor) ||
           constants_fit(facts->constants, divisor, (Range){1, INT32_MAX});
}

// ---- Absolute values ----

// PoCL negates with a sign, which overflows for the least integer.
static bool is_negated(const Node *node) {
    const Type *lane = type_lane(node->type);
    return (call_is(node->parent, "abs") || call_is(node->parent, "abs_diff")) &&
           type_is_signed(lane) && type_bits(lane) >= 32;
}

static bool is_safe_to_negate(const Facts *facts, const Node *operand) {
    return range_of(facts->ranges, operand).least > INT32_MIN ||
           constants_fit(facts->constants, operand, (Range){-INT32_MAX, INT32_MAX});
}

// ---- The search ----

static bool is_integer_divisor(const Node *node) {
    return hazard_is_divisor(node) && type_is_integer(type_lane(node->type)) &&
           type_is_integer(type_lane(node->parent->type));
}

// Of the constant divisors, -1 overflows the least integer.
static bool is_hazard(Context *cx, const Node *node) {
    if (!node_is_expression(node) || !node->type)
        return false;
    int64_t value;
    if (is_integer_divisor(node))
        return !loop_evaluate_integer(node, &value) || value == 0 || value == -1;
    return hazard_integer_made_of(cx, node) || hazard_updates_through_float(node) ||
           is_negated(node);
}

static bool is_safe(const Facts *facts, const Node *hazard) {
    if (is_integer_divisor(hazard))
        return is_safe_divisor(facts, hazard);
    if (is_negated(hazard))
        return is_safe_to_negate(facts, hazard);
    const Type *integer = hazard_integer_made_of(facts->cx, hazard);
    return integer && constants_fit(facts->constants, hazard, range_on_every_device(integer));
}

static const Node *find_in(Context *cx, const Node *function, bool reveals_arguments) {
    Facts facts = {0};
    FOR_EACH_NODE (node, function) {
        if (!is_hazard(cx, node))
            continue;
        if (!facts.cx) {
            const bool has_inputs = symbol_is_entry_point(function->symbol) && !reveals_arguments;
            facts = (Facts){cx, ranges_create(cx, function),
                            .inputs = has_inputs ? inputs_survey(cx, function) : NULL};
            facts.constants = constants_create(cx, function, facts.ranges, facts.inputs);
        }
        if (!is_safe(&facts, node))
            return node;
    }
    return NULL;
}

const Node *poison_find_unproven(Context *cx, const Node *function, bool reveals_arguments) {
    const Nodes functions = function_with_callees(cx, function);
    FOR_EACH (each, &functions) {
        const Node *operand = find_in(cx, *each, reveals_arguments);
        if (operand)
            return operand;
    }
    return NULL;
}
