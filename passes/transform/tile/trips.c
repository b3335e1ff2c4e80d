// Numbers the trips of a loop from 0, in unsigned arithmetic that cannot overflow.
#include <stdlib.h>

#include "passes/analysis/range.h"
#include "passes/rewrite/compose.h"
#include "passes/rewrite/substitute.h"
#include "passes/transform/tile/nest.h"

enum { LARGEST_STRIDE = 1 << 16 };

static const Type *counter_type(Context *cx, const CountedLoop *counted) {
    return type_unqualified(cx, counted->counter.variable->type);
}

static Range range_in_loop(Context *cx, const CountedLoop *counted, const Node *expression) {
    return range_of(ranges_create(cx, node_enclosing(counted->loop, NODE_FUNCTION)), expression);
}

// `int k = 0; k < n` with an unsigned n compares as unsigned, which changes no value of k. An
// unsigned k reaches a wider bound before it wraps, if its own type could hold that bound.
static bool compares_own_value(Context *cx, const CountedLoop *counted) {
    const Type *type = counter_type(cx, counted);
    if (type_equal(counted->compared, type))
        return true;
    if (!type_is_signed(type))
        return range_fits(range_in_loop(cx, counted, counted->bound), type);
    return counted->counter.stride > 0 &&
           range_in_loop(cx, counted, counted->counter.start).least >= 0 &&
           range_fits(range_in_loop(cx, counted, counted->counter.start), type);
}

const char *trips_analyze(Context *cx, Node *loop, CountedLoop *result) {
    const char *obstacle = loop_analyze(cx, loop, result);
    obstacle = obstacle ? obstacle : loop_check_linear(cx, result);
    if (obstacle)
        return obstacle;
    const Induction *counter = &result->counter;
    const Type *type = counter_type(cx, result);
    if (statement_variable(loop_init(loop)) != counter->variable->declaration || !counter->start ||
        node_strip(loop_step(loop)) != counter->update)
        return "its for(...) clauses do more than count, or its counter is used after it";
    if (result->effects & (EFFECT_BREAKS | EFFECT_RETURNS))
        return "it may end early";
    const int64_t stride = llabs(counter->stride);
    if (type_bits(type) < 32 || (type->has_device_width && type_is_signed(type)) || type->is_enum ||
        !type_is_integer(counter->start->type) || !compares_own_value(cx, result) ||
        stride > (type_is_signed(type) ? LARGEST_STRIDE : 1))
        return "its counter may wrap around";
    return NULL;
}

// A signed counter that starts on the near side of zero overflows before 2^31 trips are made.
const Type *trips_type(Context *cx, const CountedLoop *counted) {
    const Type *type = counter_type(cx, counted);
    const Node *low = counted->counter.stride > 0 ? counted->counter.start : counted->bound;
    const Range range = range_in_loop(cx, counted, low);
    const bool is_short =
        type->kind == TYPE_INT && range.least > -LARGEST_STRIDE && range_fits(range, type);
    return type_basic(is_short ? TYPE_UINT : TYPE_ULONG);
}

static bool is_strict(const CountedLoop *counted) {
    return counted->comparison == OP_LESS || counted->comparison == OP_GREATER;
}

static bool is_zero(const Node *expression) {
    int64_t value;
    return constant_integer(expression, &value) && value == 0;
}

Node *trips_build(Context *cx, const CountedLoop *counted, Node *start, Node *bound) {
    const Type *type = trips_type(cx, counted);
    const int64_t stride = counted->counter.stride;
    start = build_conversion(cx, counter_type(cx, counted), start);
    bound = build_conversion(cx, counted->compared, bound);
    if (stride == 1 && is_strict(counted) && is_zero(start))
        return bound->type->kind == TYPE_INT ? quote_expression(cx, "max($1, 0)", bound)
               : type_is_signed(bound->type) ? quote_expression(cx, "$1 > 0 ? $1 : 0", bound)
                                             : bound;
    Node *high = stride > 0 ? bound : start, *low = stride > 0 ? start : bound;
    Node *distance = build_conversion(cx, type, high);
    if (!is_zero(low))
        distance = build_binary(cx, OP_SUBTRACT, distance, low);
    Node *trips = compose_offset(cx, distance, llabs(stride) - is_strict(counted));
    if (llabs(stride) > 1)
        trips = build_binary(cx, OP_DIVIDE, trips, build_int(cx, llabs(stride)));
    return quote_expression(cx, "$1 ? $2 : 0", build_binary(cx, counted->comparison, start, bound),
                            trips);
}

static bool look_up_argument(void *hint, const Node *expression, Value *result) {
    const Symbol *symbol = expression_symbol(expression);
    if (!symbol || symbol->kind != SYMBOL_PARAMETER || !type_is_integer(symbol->type))
        return false;
    const ArgumentHint argument = hint_argument(hint, symbol->name->text);
    *result = value_of_integer(symbol->type, argument.value);
    return argument.has_value;
}

bool trips_evaluate(Context *cx, const Node *expression, const LaunchHint *hint, int64_t *result) {
    const Environment arguments = {look_up_argument, (void *)hint};
    const Node *written_out =
        substitute_locals(cx, expression, node_enclosing(expression, NODE_FUNCTION));
    Value value;
    if (!written_out || !type_is_integer(expression->type) ||
        !constant_evaluate(written_out, &arguments, &value))
        return false;
    *result = value.integer;
    return value.integer >= INT32_MIN && value.integer <= INT32_MAX;
}

int64_t trips_expected(Context *cx, const CountedLoop *counted, const LaunchHint *hint) {
    const int64_t stride = counted->counter.stride;
    int64_t start, bound;
    if (!trips_evaluate(cx, counted->counter.start, hint, &start))
        start = 0;
    if (!trips_evaluate(cx, counted->bound, hint, &bound))
        return 0;
    const int64_t trips =
        ((stride > 0 ? bound - start : start - bound) + llabs(stride) - is_strict(counted)) /
        llabs(stride);
    return trips > 0 ? trips : 0;
}

Node *trips_made(Context *cx, const CountedLoop *counted) {
    Node *counter = build_reference(cx, counted->counter.variable);
    if (is_zero(counted->counter.start))
        return counter;
    Node *start = build_conversion(cx, counter_type(cx, counted), counted->counter.start);
    return node_is_unary(start, OP_NEGATE)
               ? build_binary(cx, OP_ADD, counter, start->children[OPERAND])
               : build_binary(cx, OP_SUBTRACT, counter, start);
}

Node *trips_counter(Context *cx, const CountedLoop *counted, Node *start, Node *trip) {
    const int64_t stride = counted->counter.stride;
    if (stride == 1 && is_zero(start))
        return trip;
    return compose_scaled_offset(cx, build_conversion(cx, counter_type(cx, counted), start), stride,
                                 trip);
}

Node *trips_declare_counter(Context *cx, const CountedLoop *counted, Node *start, Node *trip) {
    return build_declaration(cx, counter_type(cx, counted), counted->counter.variable->name,
                             trips_counter(cx, counted, start, trip));
}
