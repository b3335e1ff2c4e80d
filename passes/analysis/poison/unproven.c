// Looks for a proof that no step can make poison of a division, a conversion or a built-in.
#include <string.h>

#include "frontend/options.h"
#include "frontend/sema/builtin.h"
#include "passes/analysis/computable.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/poison.h"
#include "passes/analysis/poison/constants.h"
#include "passes/analysis/poison/hazard.h"

enum { MAX_TRIPS = 64 };

// What keeps an operand from being poison.
typedef enum Need {
    NEED_NOTHING,
    NEED_DIVISOR,  // neither 0 nor -1, which overflows the least integer
    NEED_TO_FIT,   // the integer that it is converted to
    NEED_MODERATE, // a magnitude that an int holds
    NEED_NUMBER,   // no NaN
} Need;

// What is known of a function and its callees.
typedef struct Facts {
    Context *cx;
    const Inputs *inputs;
    Constants *constants;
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
    return constants_range_of(facts->constants, divisor).least > 0 ||
           (type_is_integer(divisor->type) && is_positive_on_each_trip(facts->cx, divisor)) ||
           inputs_hide(facts->inputs, divisor) ||
           constants_fit(facts->constants, divisor, (Range){1, INT32_MAX});
}

// ---- Built-ins ----

// Those that fail on PoCL 3.1 for a constant NaN, and their kin.
static bool fails_for_nan(const Node *call) {
    static const char *const names[] = {
        "ceil",        "exp",         "exp10",      "exp2",       "expm1",
        "floor",       "fract",       "half_exp",   "half_exp10", "half_exp2",
        "half_powr",   "modf",        "native_cos", "native_exp", "native_exp10",
        "native_exp2", "native_powr", "native_sin", "pow",        "powr",
        "round",       "sinh",        "tanh",       "tgamma",     "trunc"};
    for (size_t i = 0; i < LENGTH_OF(names); i++)
        if (call_is(call, names[i]))
            return true;
    return false;
}

static bool rounds_to_even(const Node *node) {
    return call_builtin(node) && call_builtin(node)->family == BUILTIN_CONVERT &&
           type_is_integer(type_lane(node->type)) && strstr(call_name(node), "_rte");
}

// PoCL negates with a sign, and converts floats to integers on the way.
static Need need_of_argument(const Context *cx, const Node *call, const Type *lane) {
    if (call_is(call, "abs") || call_is(call, "abs_diff"))
        return type_is_signed(lane) && type_bits(lane) >= 32 ? NEED_MODERATE : NEED_NOTHING;
    if (call_is(call, "rint") || call_is(call, "native_tan") ||
        (type_is_floating(lane) && rounds_to_even(call)))
        return NEED_MODERATE;
    return fails_for_nan(call) && !cx->options->finite_math ? NEED_NUMBER : NEED_NOTHING;
}

static bool is_moderate(const Facts *facts, const Node *operand) {
    const Range moderate = {-INT32_MAX, INT32_MAX};
    return (type_is_integer(type_lane(operand->type)) &&
            range_contains(moderate, constants_range_of(facts->constants, operand))) ||
           constants_fit(facts->constants, operand, moderate);
}

// ---- The search ----

static Need need_of(Context *cx, const Node *node, unsigned flags) {
    if (!node_is_expression(node) || !node->type || !type_is_arithmetic(type_lane(node->type)))
        return NEED_NOTHING;
    const Type *lane = type_lane(node->type);
    int64_t value;
    if (hazard_is_divisor(node) && type_is_integer(lane) &&
        type_is_integer(type_lane(node->parent->type)))
        return loop_evaluate_integer(node, &value) && value != 0 && value != -1 ? NEED_NOTHING
                                                                                : NEED_DIVISOR;
    if (hazard_integer_made_of(cx, node) || hazard_updates_through_float(node))
        return NEED_TO_FIT;
    const bool is_argument = call_builtin(node->parent) && node_index(node) > 0;
    return is_argument && (flags & PROOF_FOR_POCL) ? need_of_argument(cx, node->parent, lane)
                                                   : NEED_NOTHING;
}

static Range range_to_fit(const Node *operand, const Type *integer) {
    if (hazard_is_guessed(operand))
        return (Range){0, INT8_MAX};
    Range range = range_on_every_device(integer);
    if (rounds_to_even(operand->parent))
        range = (Range){range.least < -INT32_MAX ? -INT32_MAX : range.least,
                        range.most > INT32_MAX ? INT32_MAX : range.most};
    return range;
}

static bool is_met(const Facts *facts, const Node *operand, Need need) {
    switch (need) {
    case NEED_DIVISOR:
        return is_safe_divisor(facts, operand);
    case NEED_TO_FIT: {
        const Type *integer = hazard_integer_made_of(facts->cx, operand);
        return integer && constants_fit(facts->constants, operand, range_to_fit(operand, integer));
    }
    case NEED_MODERATE:
        return is_moderate(facts, operand);
    case NEED_NUMBER:
        return !constants_include_nan(facts->constants, operand);
    case NEED_NOTHING:
        break;
    }
    return true;
}

static Facts gather_facts(Context *cx, const Node *function, unsigned flags) {
    const Givens *givens = givens_collect(cx, function);
    const Inputs *inputs = inputs_survey(cx, givens, flags & PROOF_REVEALS_ARGUMENTS);
    return (Facts){cx, inputs, constants_create(cx, givens, inputs)};
}

const Node *poison_find_unproven(Context *cx, const Node *function, unsigned flags) {
    const Nodes functions = function_with_callees(cx, function);
    Facts facts = {0};
    FOR_EACH (each, &functions) {
        FOR_EACH_NODE (node, *each) {
            const Need need = need_of(cx, node, flags);
            if (need == NEED_NOTHING)
                continue;
            facts = facts.cx ? facts : gather_facts(cx, function, flags);
            if (!is_met(&facts, node, need))
                return node;
        }
    }
    return NULL;
}
