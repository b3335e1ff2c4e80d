// Cyclic distribution of a counted loop's trips over the work-items of a group, so that
// neighbours load neighbouring cells. Stepping the counter itself by the group's size could
// overflow, so the new loop counts trips.
#include <stdlib.h>

#include "passes/analysis/range.h"
#include "passes/rewrite/compose.h"
#include "passes/rewrite/guard.h"
#include "passes/transform/reduce/reduce.h"

enum { SHORT_BODY = 48 };

// ---- Check ----

// A uint must have room for one more round of the group.
static const Type *type_of_trips(const PassRun *run, const Distribution *distribution) {
    Ranges *ranges = ranges_create(run->cx, run->function);
    const CountedLoop *counted = &distribution->counted;
    const Range first = range_at(ranges, distribution->first, counted->loop);
    const Range bound = range_at(ranges, counted->bound, counted->loop);
    const Range low = counted->counter.stride > 0 ? first : bound;
    const Range high = counted->counter.stride > 0 ? bound : first;
    const bool keeps_sign =
        type_is_signed(counted->compared) || (low.least >= 0 && high.least >= 0);
    return type_basic(keeps_sign && low.least >= -1 && high.most <= INT32_MAX &&
                              type_bits(counted->counter.variable->type) == 32
                          ? TYPE_UINT
                          : TYPE_ULONG);
}

static bool only_sets_counter(const CountedLoop *counted) {
    const Node *init = loop_init(counted->loop);
    const Node *setup = counted->counter.setup;
    return (statement_is_empty(init) || (setup && (statement_variable(init) == setup ||
                                                   statement_assignment(init) == setup))) &&
           node_strip(loop_step(counted->loop)) == counted->counter.update;
}

// A counter that wraps by a power of two comes round to the same values, so its loop never ends.
const char *distribution_plan(PassRun *run, const Node *loop, Distribution *distribution) {
    Context *cx = run->cx;
    CountedLoop *counted = &distribution->counted;
    const char *obstacle = loop_analyze(cx, loop, counted);
    obstacle = obstacle ? obstacle : loop_check_linear(cx, counted);
    if (obstacle)
        return obstacle;
    const Type *type = counted->counter.variable->type;
    const Node *step = counted->counter.step;
    const int64_t stride = llabs(counted->counter.stride);
    const bool may_wrap =
        !type_is_signed(type) || (step && !type_equal(type_common_scalar(type, step->type), type));
    if (type_bits(type) < 32 || stride > INT32_MAX || (may_wrap && (stride & (stride - 1))))
        return "its counter may wrap around";
    distribution->first = guard_first_value(cx, counted);
    if (!only_sets_counter(counted) || !distribution->first ||
        !effects_is_pure(distribution->first))
        return "its head does more than count";
    distribution->trip_type = type_of_trips(run, distribution);
    return NULL;
}

// ---- Rewrite ----

// The distance is taken as unsigned, where it cannot overflow.
static Node *count_trips(Context *cx, const CountedLoop *counted, Node *first) {
    const Type *type = counted->compared->has_device_width
                           ? type_size_t()
                           : type_integer(type_bits(counted->compared), false);
    const int64_t stride = llabs(counted->counter.stride);
    const bool rises = counted->counter.stride > 0;
    const bool is_strict = counted->comparison == OP_LESS || counted->comparison == OP_GREATER;
    Node *low = rises ? first : counted->bound,
         *trips = build_conversion(cx, type, rises ? counted->bound : first);
    int64_t constant;
    if (!constant_integer(low, &constant) || constant != 0)
        trips = build_binary(cx, OP_SUBTRACT, trips, build_conversion(cx, type, low));
    if (stride > 1)
        trips = build_binary(cx, OP_DIVIDE, compose_offset(cx, trips, -is_strict),
                             build_int(cx, stride));
    trips = compose_offset(cx, trips, stride > 1 || !is_strict);
    Node *runs = build_binary(cx, operator_mirror(counted->comparison), counted->bound, first);
    return quote_expression(cx, "$1 ? $2 : 0", runs, trips);
}

Node *distribution_build(PassRun *run, const Distribution *distribution, Node *item,
                         int64_t items) {
    const Type *type = distribution->trip_type;
    Context *cx = run->cx;
    const CountedLoop *counted = &distribution->counted;
    const Symbol *counter = counted->counter.variable;
    const Type *fixed = type_qualified(cx, counter->type, SPACE_PRIVATE, true);
    Nodes statements = {0}, trip_statements = {0};
    Node *first = distribution->first;
    if (first->kind != NODE_NUMBER) {
        first = kernel_name(run, counter, "first", fixed);
        VECTOR_PUSH(cx, &statements,
                    build_declaration(cx, fixed, first->name, distribution->first));
    }
    Node *trips = kernel_name(run, NULL, "trips", type),
         *trip = kernel_name(run, NULL, "trip", type);
    VECTOR_PUSH(cx, &statements,
                build_declaration(cx, type_qualified(cx, type, SPACE_PRIVATE, true), trips->name,
                                  count_trips(cx, counted, first)));
    int64_t start;
    const bool starts_at_zero =
        constant_integer(first, &start) && start == 0 && counted->counter.stride == 1;
    Node *value =
        starts_at_zero ? trip : compose_scaled_offset(cx, first, counted->counter.stride, trip);
    VECTOR_PUSH(cx, &trip_statements, build_declaration(cx, fixed, counter->name, value));
    compose_append(cx, &trip_statements, counted->body);
    // One group has few work-items to hide the latency of memory, so each must ask for much.
    const int unrolled = node_size(counted->body) <= SHORT_BODY ? 32 : 4;
    const char *pattern = string_format(
        cx, "_Pragma(\"unroll %d\") for ($1 $2 = $3; $2 < $4; $2 += $5) $6", unrolled);
    VECTOR_PUSH(cx, &statements,
                quote_statement(cx, pattern, build_type(cx, type), trip, item, trips,
                                build_int(cx, items), build_block(cx, &trip_statements)));
    return build_block(cx, &statements);
}
