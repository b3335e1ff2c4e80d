// A variable counts as all that it is given, anywhere in its function.
#include "passes/analysis/poison/constants.h"

#include <float.h>
#include <math.h>

#include "frontend/options.h"
#include "frontend/sema/builtin.h"
#include "frontend/support/map.h"
#include "passes/analysis/loop.h"

enum { MAX_ROUNDS = 4 }; // over the function, until its variables are settled

static const double ROUNDING = 0x1p-20;  // of one operation, relative
static const double MOST_EXACT = 0x1p53; // of integers in a double

typedef struct Bounds {
    double least, most;
} Bounds;

static const Bounds NONE = {INFINITY, -INFINITY}; // it is never a constant
static const Bounds ANY = {NAN, NAN};             // it may be any, even NaN

struct Constants {
    Context *cx;
    Ranges *ranges;
    const Inputs *inputs;
    Map variables; // to Bounds
    bool has_news, is_unsettled;
};

// ---- Bounds ----

static bool is_none(Bounds bounds) {
    return bounds.least > bounds.most;
}

static bool is_any(Bounds bounds) {
    return isnan(bounds.least);
}

static bool is_finite(Bounds bounds) {
    return -FLT_MAX <= bounds.least && bounds.least <= bounds.most && bounds.most <= FLT_MAX;
}

static Bounds join(Bounds left, Bounds right) {
    if (is_any(left) || is_any(right))
        return ANY;
    return (Bounds){fmin(left.least, right.least), fmax(left.most, right.most)};
}

static Bounds around(double value) {
    return (Bounds){value - fabs(value) * ROUNDING, value + fabs(value) * ROUNDING};
}

static Bounds apply(Operator op, double left, double right) {
    return around(op == OP_ADD        ? left + right
                  : op == OP_SUBTRACT ? left - right
                  : op == OP_MULTIPLY ? left * right
                                      : left / right);
}

// No number cancels what is unknown, but a NaN would take its place.
static Bounds combine(Operator op, Bounds left, Bounds right) {
    if (is_any(left) || is_any(right))
        return ANY;
    if (is_none(left) || is_none(right))
        return NONE;
    if (!is_finite(left) || !is_finite(right) ||
        (op == OP_DIVIDE && right.least < FLT_MIN && right.most > -FLT_MIN))
        return ANY;
    const Bounds result =
        join(join(apply(op, left.least, right.least), apply(op, left.least, right.most)),
             join(apply(op, left.most, right.least), apply(op, left.most, right.most)));
    return is_finite(result) ? result : ANY;
}

// These two hold for every value, and not just for constants, since `fmax` may drop its operand.
static Bounds at_least(Bounds value, Bounds limit) {
    if (!is_finite(limit))
        return ANY;
    return (Bounds){limit.least,
                    is_any(value) || is_none(value) ? INFINITY : fmax(value.most, limit.most)};
}

static Bounds negate(Bounds bounds) {
    return (Bounds){-bounds.most, -bounds.least};
}

static Bounds at_most(Bounds value, Bounds limit) {
    return negate(at_least(negate(value), negate(limit)));
}

// ---- Values ----

static Bounds bounds_of(const Constants *constants, const Node *value);

// Of an operand that becomes a `type`. Truncation is not followed, nor a bool, which may be -1.
static Bounds of_operand(const Constants *constants, const Node *operand, const Type *type) {
    if (!node_is_expression(operand) || !operand->type)
        return ANY;
    const Type *lane = type_lane(operand->type);
    if (lane->kind == TYPE_BOOL || (type_is_integer(type_lane(type)) && !type_is_integer(lane)))
        return ANY;
    return bounds_of(constants, operand);
}

static Bounds of_variable(const Constants *constants, const Symbol *variable) {
    if (!symbol_is_private(variable) || variable->kind == SYMBOL_PARAMETER ||
        variable->is_escaped || !type_is_arithmetic(type_lane(variable->type)) ||
        constants->is_unsettled)
        return ANY;
    const Bounds *bounds = map_get(&constants->variables, variable);
    return bounds ? *bounds : NONE;
}

static Bounds of_rounded(Bounds bounds) {
    return (Bounds){floor(bounds.least), ceil(bounds.most)};
}

static Bounds of_call(const Constants *constants, const Node *call) {
    enum { MOST_OPERANDS = 3 };
    if (!call_builtin(call) || call->count > 1 + MOST_OPERANDS)
        return ANY;
    Bounds of[MOST_OPERANDS] = {ANY, ANY, ANY};
    for (uint32_t i = 1; i < call->count; i++)
        of[i - 1] = of_operand(constants, call->children[i], call->type);
    if (call_builtin(call)->family == BUILTIN_CONVERT)
        return of[0];
    if (type_is_integer(type_lane(call->type)))
        return ANY;
    if (call_is(call, "mad") || call_is(call, "fma"))
        return combine(OP_ADD, combine(OP_MULTIPLY, of[0], of[1]), of[2]);
    if (call_is(call, "clamp"))
        return at_most(at_least(of[0], of[1]), of[2]);
    const int limit = is_finite(of[1]) ? 1 : 0;
    if (call_is(call, "fmax") || call_is(call, "max"))
        return at_least(of[1 - limit], of[limit]);
    if (call_is(call, "fmin") || call_is(call, "min"))
        return at_most(of[1 - limit], of[limit]);
    if (call_is(call, "fabs"))
        return join(of[0], negate(of[0]));
    if (call_is(call, "floor") || call_is(call, "ceil") || call_is(call, "trunc") ||
        call_is(call, "rint") || call_is(call, "round"))
        return of_rounded(of[0]);
    return call_is(call, "sqrt") && is_none(of[0]) ? NONE : ANY;
}

// Of a cast, a vector literal or a choice, which is one of its operands in each lane.
static Bounds of_selection(const Constants *constants, const Node *value) {
    Bounds result = NONE;
    for (uint32_t i = 1; i < value->count; i++)
        result = join(result, of_operand(constants, value->children[i], value->type));
    return result;
}

static Bounds of_operation(const Constants *constants, const Node *value) {
    const Operator op = value->op;
    const bool is_followed = op == OP_NONE || op == OP_ADD || op == OP_SUBTRACT ||
                             op == OP_MULTIPLY ||
                             (op == OP_DIVIDE && type_is_floating(type_lane(value->type)));
    if (!is_followed)
        return ANY;
    const Bounds right = of_operand(constants, value->children[RIGHT], value->type);
    if (op == OP_NONE)
        return right;
    return combine(op, of_operand(constants, value->children[LEFT], value->type), right);
}

// Floats do not cancel unless math is relaxed.
static Bounds of_input(const Constants *constants, const Node *value) {
    const BuildOptions *options = constants->cx->options;
    const bool is_relaxed =
        options->finite_math || options->unsafe_math || options->no_signed_zeros;
    return type_is_floating(type_lane(value->type)) && !is_relaxed ? NONE : (Bounds){0, 0};
}

// In exact arithmetic.
static Bounds of_form(const Constants *constants, const Node *value) {
    if (inputs_include(constants->inputs, value))
        return of_input(constants, value);
    switch (value->kind) {
    case NODE_NAME:
        return of_variable(constants, value->symbol);
    case NODE_CALL:
        return of_call(constants, value);
    case NODE_CAST:
    case NODE_VECTOR:
    case NODE_CONDITIONAL:
        return of_selection(constants, value);
    case NODE_MEMBER:
        return bounds_of(constants, value->children[OPERAND]);
    case NODE_UNARY:
        return value->op == OP_NEGATE ? negate(bounds_of(constants, value->children[OPERAND]))
                                      : ANY;
    case NODE_BINARY:
    case NODE_ASSIGN:
        return of_operation(constants, value);
    default:
        return ANY;
    }
}

static bool lies_in(Bounds bounds, Range range) {
    return is_none(bounds) ||
           (bounds.least >= (double)range.least && bounds.most <= (double)range.most &&
            fabs(bounds.most) < MOST_EXACT && fabs(bounds.least) < MOST_EXACT);
}

static Bounds of_integer(const Constants *constants, const Node *value) {
    const Range range = range_of(constants->ranges, value);
    const Bounds all =
        join(around((double)range.least),
             around(range.most == INT64_MAX ? (double)UINT64_MAX : (double)range.most));
    const Bounds form = of_form(constants, value);
    const bool may_wrap = !lies_in(form, range_on_every_device(type_lane(value->type)));
    return may_wrap || form.most - form.least > all.most - all.least ? all : form;
}

// A double may be narrowed anywhere.
static Bounds of_literal(double literal) {
    if (fabs(literal) > FLT_MAX)
        return ANY;
    return (float)literal == literal ? (Bounds){literal, literal} : around(literal);
}

static Bounds bounds_of(const Constants *constants, const Node *value) {
    value = node_strip(value);
    const Type *lane = type_lane(value->type);
    if (type_is_integer(lane))
        return of_integer(constants, value);
    if (lane->kind != TYPE_FLOAT && lane->kind != TYPE_DOUBLE)
        return ANY;
    Value literal;
    return loop_evaluate(value, &literal) ? of_literal(literal.real) : of_form(constants, value);
}

// ---- Variables ----

static void note_write(Constants *constants, const Node *node, bool gives_up) {
    const Symbol *variable = effects_variable_set_by(node);
    const Bounds old = of_variable(constants, variable);
    if (is_any(old))
        return;
    const Node *value = node->kind == NODE_VARIABLE ? node->children[VARIABLE_INITIALIZER] : node;
    const Bounds joined = join(old, of_operand(constants, value, variable->type));
    if (joined.least == old.least && joined.most == old.most)
        return;
    Bounds *bounds = NEW(constants->cx, Bounds);
    *bounds = gives_up ? ANY : joined;
    map_put(constants->cx, &constants->variables, variable, bounds);
    constants->has_news = true;
}

Constants *constants_create(Context *cx, const Node *function, Ranges *ranges,
                            const Inputs *inputs) {
    Constants *constants = NEW(cx, Constants);
    *constants = (Constants){cx, ranges, inputs, .has_news = true};
    for (int round = 0; constants->has_news && round < 2 * MAX_ROUNDS; round++) {
        constants->has_news = false;
        FOR_EACH_NODE (node, function)
            note_write(constants, node, round >= MAX_ROUNDS);
    }
    constants->is_unsettled = constants->has_news;
    return constants;
}

bool constants_fit(const Constants *constants, const Node *value, Range range) {
    const Bounds bounds = bounds_of(constants, value);
    if (type_is_integer(type_lane(value->type)))
        return lies_in((Bounds){round(bounds.least), round(bounds.most)}, range);
    // Only convert_T may round otherwise than toward zero.
    return lies_in(value->parent->kind == NODE_CALL
                       ? of_rounded(bounds)
                       : (Bounds){trunc(bounds.least), trunc(bounds.most)},
                   range);
}
