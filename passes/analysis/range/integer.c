// Interval arithmetic over integer expressions. A result that may not fit its type has wrapped,
// and becomes the type's whole range. variable.c knows about variables.
#include "passes/analysis/range.h"

#include "frontend/sema/builtin.h"
#include "frontend/sema/constant.h"
#include "passes/analysis/range/ranges.h"
#include "passes/framework/annotation.h"

static const Range UNBOUNDED = {INT64_MIN, INT64_MAX};

static int64_t lesser(int64_t left, int64_t right) {
    return left < right ? left : right;
}

static int64_t greater(int64_t left, int64_t right) {
    return left > right ? left : right;
}

static bool is_bounded(Range range) {
    return range.least != INT64_MIN && range.most != INT64_MAX;
}

Range range_join(Range left, Range right) {
    return (Range){lesser(left.least, right.least), greater(left.most, right.most)};
}

// Code where the two contradict each other never runs, so either will do there.
Range range_intersect(Range left, Range right) {
    const Range both = {greater(left.least, right.least), lesser(left.most, right.most)};
    return both.least <= both.most ? both : left;
}

Range range_of_type(const Type *type) {
    type = type_lane(type);
    if (!type_is_integer(type))
        return UNBOUNDED;
    if (type->kind == TYPE_BOOL)
        return (Range){0, 1};
    const int bits = type_bits(type);
    if (bits == 64)
        return (Range){type_is_signed(type) ? INT64_MIN : 0, INT64_MAX};
    if (type->is_enum)
        return (Range){INT32_MIN, UINT32_MAX};
    const int64_t values = INT64_C(1) << bits;
    return type_is_signed(type) ? (Range){-values / 2, values / 2 - 1} : (Range){0, values - 1};
}

Range range_on_every_device(const Type *type) {
    type = type_lane(type);
    if (type->is_enum)
        return (Range){0, INT32_MAX};
    return range_of_type(type->has_device_width ? type_integer(32, type_is_signed(type)) : type);
}

Range range_of_24_bits(const Type *type) {
    const int64_t values = INT64_C(1) << 24;
    return type_is_signed(type_lane(type)) ? (Range){-values / 2, values / 2 - 1}
                                           : (Range){0, values - 1};
}

bool range_contains(Range outer, Range inner) {
    return is_bounded(inner) && outer.least <= inner.least && inner.most <= outer.most;
}

bool range_fits(Range range, const Type *type) {
    return type_is_integer(type_lane(type)) && range_contains(range_on_every_device(type), range);
}

static Range within(Range range, const Type *type) {
    return range_fits(range, type) ? range : range_of_type(type);
}

Range range_evaluate_as(Ranges *ranges, const Node *expression, const Node *place,
                        const Type *type) {
    const Range range = range_evaluate(ranges, expression, place);
    const Type *from = type_lane(expression->type), *to = type_lane(type);
    const bool is_same = from->kind == to->kind && from->has_device_width == to->has_device_width &&
                         from->is_enum == to->is_enum;
    // A true bool becomes -1 in the lanes of a vector.
    if (from->kind == TYPE_BOOL && type->kind == TYPE_VECTOR)
        return range_of_type(type);
    return is_same ? range : within(range, type);
}

// Over the four corners, for an operation that is monotonic in each operand.
static Range corners(Operator op, Range left, Range right) {
    if (!is_bounded(left) || !is_bounded(right))
        return UNBOUNDED;
    Range result = {INT64_MAX, INT64_MIN};
    for (int corner = 0; corner < 4; corner++) {
        const int64_t a = corner & 1 ? left.most : left.least;
        const int64_t b = corner & 2 ? right.most : right.least;
        int64_t value = 0;
        if (op == OP_DIVIDE)
            value = a / b;
        else if (op == OP_ADD        ? __builtin_add_overflow(a, b, &value)
                 : op == OP_SUBTRACT ? __builtin_sub_overflow(a, b, &value)
                                     : __builtin_mul_overflow(a, b, &value))
            return UNBOUNDED;
        result = range_join(result, (Range){value, value});
    }
    return result;
}

Range range_add(Range left, Range right) {
    return corners(OP_ADD, left, right);
}

Range range_multiply(Range left, Range right) {
    return corners(OP_MULTIPLY, left, right);
}

static Range of_remainder(Range left, Range right) {
    if (right.most == INT64_MAX)
        return left.least >= 0 ? (Range){0, left.most} : UNBOUNDED;
    const int64_t largest = right.most - 1;
    return left.least >= 0 ? (Range){0, lesser(left.most, largest)} : (Range){-largest, largest};
}

static Range of_bitwise(Operator op, Range left, Range right) {
    if (op == OP_BIT_AND && (left.least >= 0 || right.least >= 0))
        return (Range){0, lesser(left.least >= 0 ? left.most : INT64_MAX,
                                 right.least >= 0 ? right.most : INT64_MAX)};
    if (left.least < 0 || right.least < 0)
        return UNBOUNDED;
    int64_t ones = 0;
    while (ones < left.most || ones < right.most)
        ones = ones * 2 + 1;
    return (Range){0, ones};
}

static Range of_shift(Operator op, Range left, Range count, const Type *type) {
    // Counts are taken modulo the width, which may be 32 for a size_t.
    const int64_t bits = lesser(type_bits(type_lane(type)), 32);
    if (left.least < 0)
        return UNBOUNDED;
    if (count.least < 0 || count.most >= bits)
        return op == OP_SHIFT_RIGHT ? (Range){0, left.most} : UNBOUNDED;
    const Range factor = {INT64_C(1) << count.least, INT64_C(1) << count.most};
    return corners(op == OP_SHIFT_LEFT ? OP_MULTIPLY : OP_DIVIDE, left, factor);
}

static Range of_truth(const Type *type) {
    return type->kind == TYPE_VECTOR ? (Range){-1, 0} : (Range){0, 1};
}

static Range of_binary(Ranges *ranges, const Node *node, const Node *place) {
    const Operator op = node->op;
    const Type *type = node->type;
    const Node *second = node->children[RIGHT];
    if (expression_is_truth(node))
        return of_truth(type);
    if (op == OP_COMMA)
        return UNBOUNDED;
    const Range left = range_evaluate_as(ranges, node->children[LEFT], place, type);
    if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT)
        return of_shift(op, left, range_evaluate(ranges, second, place), type);
    const Range right = range_evaluate_as(ranges, second, place, type);
    switch (op) {
    case OP_ADD:
    case OP_SUBTRACT: {
        // A signed scalar sum that overflows is undefined, and compilers count on that too.
        const Range sum = corners(op, left, right);
        return type_is_signed(type) ? range_intersect(range_of_type(type), sum) : sum;
    }
    case OP_MULTIPLY:
        return corners(op, left, right);
    case OP_DIVIDE:
        return right.least > 0 ? corners(op, left, right) : UNBOUNDED;
    case OP_REMAINDER:
        return right.least > 0 ? of_remainder(left, right) : UNBOUNDED;
    default:
        return of_bitwise(op, left, right);
    }
}

static Range of_unary(Ranges *ranges, const Node *node, const Node *place) {
    if (node->op == OP_NOT)
        return of_truth(node->type);
    if (node->op != OP_PLUS && node->op != OP_NEGATE)
        return UNBOUNDED;
    const Range operand = range_evaluate_as(ranges, node->children[OPERAND], place, node->type);
    return node->op == OP_PLUS ? operand : corners(OP_SUBTRACT, (Range){0, 0}, operand);
}

static int64_t largest_group(const Ranges *ranges, int dimension) {
    int64_t size[GROUP_DIMENSIONS];
    const bool is_fixed = ranges && dimension >= 0 && group_is_fixed(ranges->function, size);
    return is_fixed ? size[dimension] : INT32_MAX;
}

Range range_of_query(const Ranges *ranges, Query query) {
    switch (query.kind) {
    case QUERY_LOCAL_ID:
        return (Range){0, largest_group(ranges, query.dimension) - 1};
    case QUERY_LOCAL_SIZE: // the last group may be smaller since OpenCL 2.0
    case QUERY_ENQUEUED_LOCAL_SIZE:
        return (Range){1, largest_group(ranges, query.dimension)};
    case QUERY_GLOBAL_SIZE:
    case QUERY_NUM_GROUPS:
        return (Range){1, INT32_MAX};
    case QUERY_GROUP_ID: {
        const int64_t size = largest_group(ranges, query.dimension);
        return (Range){0, size == INT32_MAX || size < 1 ? INT32_MAX : INT32_MAX / size};
    }
    case QUERY_WORK_DIM:
        return (Range){1, GROUP_DIMENSIONS};
    default:
        return (Range){0, INT32_MAX};
    }
}

static Range of_extremum(bool is_min, Range left, Range right) {
    return is_min ? (Range){lesser(left.least, right.least), lesser(left.most, right.most)}
                  : (Range){greater(left.least, right.least), greater(left.most, right.most)};
}

static Range of_call(Ranges *ranges, const Node *call, const Node *place) {
    const Builtin *builtin = call_builtin(call);
    if (!builtin)
        return UNBOUNDED;
    if (query_of(call).kind != QUERY_NONE)
        return range_of_query(ranges, query_of(call));
    if (call_is(call, "popcount") || call_is(call, "clz"))
        return (Range){0, 64};
    if (call_is(call, "get_image_width") || call_is(call, "get_image_height"))
        return (Range){1, INT32_MAX};
    Range of[3] = {UNBOUNDED, UNBOUNDED, UNBOUNDED};
    for (uint32_t i = 1; i < call->count && i <= LENGTH_OF(of); i++)
        of[i - 1] = range_evaluate_as(ranges, call->children[i], place, call->type);
    if (builtin->family == BUILTIN_CONVERT) {
        // Saturation differs from a cast only where the value does not fit.
        return of[0];
    }
    if (call_is(call, "min") || call_is(call, "max"))
        return of_extremum(call_is(call, "min"), of[0], of[1]);
    if (call_is(call, "clamp"))
        return of_extremum(true, of_extremum(false, of[0], of[1]), of[2]);
    const Range room = range_of_24_bits(call->type);
    if (!(call_is(call, "mul24") || call_is(call, "mad24")) || !range_contains(room, of[0]) ||
        !range_contains(room, of[1]))
        return UNBOUNDED;
    const Range product = range_multiply(of[0], of[1]);
    return call_is(call, "mad24") ? range_add(product, of[2]) : product;
}

// Whether the node lies within `place`, under no test that the place is not under.
static bool stands_at(const Node *node, const Node *place) {
    while (node != place && node->parent && node_is_expression(node->parent) &&
           !node_is_choice(node->parent))
        node = node->parent;
    return node == place;
}

static Range of_conditional(Ranges *ranges, const Node *node, const Node *place) {
    if (!node->children[IF_THEN])
        return UNBOUNDED;
    // Where it stands, each arm also gains from the condition.
    const bool is_in_place = stands_at(node, place);
    const Node *first = node->children[IF_THEN], *second = node->children[IF_ELSE];
    return range_join(range_evaluate_as(ranges, first, is_in_place ? first : place, node->type),
                      range_evaluate_as(ranges, second, is_in_place ? second : place, node->type));
}

static Range of_constant(const Node *node) {
    int64_t value = 0;
    return constant_integer(node, &value) ? (Range){value, value} : UNBOUNDED;
}

// Before it is fitted to the expression's type.
static Range of_node(Ranges *ranges, const Node *node, const Node *place) {
    switch (node->kind) {
    case NODE_NAME:
        if (symbol_is_variable(node->symbol) && !node->symbol->is_file_scope)
            return range_of_variable(ranges, node->symbol, place);
        return of_constant(node);
    case NODE_NUMBER:
    case NODE_CHARACTER:
    case NODE_SIZEOF:
        return of_constant(node);
    case NODE_UNARY:
        return of_unary(ranges, node, place);
    case NODE_BINARY:
        return of_binary(ranges, node, place);
    case NODE_CONDITIONAL:
        return of_conditional(ranges, node, place);
    case NODE_CAST:
        return range_evaluate_as(ranges, node->children[CAST_OPERAND], place, node->type);
    case NODE_VECTOR: {
        Range lanes = {INT64_MAX, INT64_MIN};
        for (uint32_t i = 1; i < node->count; i++)
            lanes =
                range_join(lanes, range_evaluate_as(ranges, node->children[i], place, node->type));
        return lanes;
    }
    case NODE_MEMBER: // a swizzle; a struct is unbounded
        return range_evaluate(ranges, node->children[OPERAND], place);
    case NODE_CALL:
        return of_call(ranges, node, place);
    default:
        return UNBOUNDED;
    }
}

Range range_evaluate(Ranges *ranges, const Node *expression, const Node *place) {
    const Node *node = node_strip(expression);
    if (!type_is_integer(type_lane(node->type)) || ranges->fuel <= 0)
        return range_of_type(node->type);
    if (node->flags & NODE_OLD_ID)
        return (Range){0, INT32_MAX};
    ranges->fuel--;
    const Range range = of_node(ranges, node, place);
    // A variable has not wrapped, so it may keep one bound where it lacks the other.
    return node->kind == NODE_NAME ? range_intersect(range_of_type(node->type), range)
                                   : within(range, node->type);
}

Ranges *ranges_create(Context *cx, const Node *function) {
    Ranges *ranges = NEW(cx, Ranges);
    ranges->cx = cx;
    ranges->function = function;
    return ranges;
}

Ranges *ranges_create_unguarded(Context *cx, const Node *function) {
    Ranges *ranges = ranges_create(cx, function);
    ranges->flow = FLOW_JUMPS_IN;
    return ranges;
}

Range range_at(Ranges *ranges, const Node *expression, const Node *place) {
    ranges->fuel = RANGE_FUEL;
    return range_evaluate(ranges, expression, place);
}

Range range_of(Ranges *ranges, const Node *expression) {
    return range_at(ranges, expression, expression);
}
