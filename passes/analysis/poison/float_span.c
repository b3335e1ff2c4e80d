// A variable counts as all that it is given, anywhere in its function.
#include "passes/analysis/poison/float_span.h"

#include <float.h>
#include <math.h>

#include "frontend/options.h"
#include "frontend/sema/builtin.h"
#include "frontend/support/map.h"
#include "passes/analysis/loop.h"

enum { MAX_ROUNDS = 4 }; // over the function, until its variables are settled

static const double ROUNDING = 0x1p-20; // of one operation, relative

typedef struct Bounds {
    double least, most;
} Bounds;

static const Bounds NONE = {INFINITY, -INFINITY}; // it is never a constant
static const Bounds ANY = {NAN, NAN};             // it may be any, even NaN

struct FloatSpans {
    Context *cx;
    Ranges *ranges;
    const Inputs *inputs;
    Map variables; // to Bounds
    bool has_news;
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

static Bounds bounds_of(FloatSpans *spans, const Node *value);

static Bounds of_integer(const FloatSpans *spans, const Node *value) {
    const Range range = range_of(spans->ranges, value);
    return join(around((double)range.least),
                around(range.most == INT64_MAX ? (double)UINT64_MAX : (double)range.most));
}

static Bounds of_variable(const FloatSpans *spans, const Symbol *variable) {
    if (variable->kind == SYMBOL_PARAMETER || variable->is_escaped ||
        !type_is_floating(type_lane(variable->type)))
        return ANY;
    const Bounds *bounds = map_get(&spans->variables, variable);
    return bounds ? *bounds : NONE;
}

static Bounds of_rounded(Bounds bounds) {
    return (Bounds){floor(bounds.least), ceil(bounds.most)};
}

static Bounds of_call(FloatSpans *spans, const Node *call) {
    enum { MOST_OPERANDS = 3 };
    if (!call_builtin(call) || call->count > 1 + MOST_OPERANDS)
        return ANY;
    Bounds of[MOST_OPERANDS] = {ANY, ANY, ANY};
    for (uint32_t i = 1; i < call->count; i++)
        of[i - 1] = bounds_of(spans, call->children[i]);
    if (call_builtin(call)->family == BUILTIN_CONVERT)
        return of[0];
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
static Bounds of_selection(FloatSpans *spans, const Node *value) {
    Bounds result = NONE;
    for (uint32_t i = 1; i < value->count; i++)
        result = join(result, value->children[i] ? bounds_of(spans, value->children[i]) : ANY);
    return result;
}

static Bounds of_operation(FloatSpans *spans, const Node *value) {
    const Operator op = value->op;
    if (value->kind == NODE_ASSIGN && op == OP_NONE)
        return bounds_of(spans, value->children[RIGHT]);
    if (op != OP_ADD && op != OP_SUBTRACT && op != OP_MULTIPLY && op != OP_DIVIDE)
        return ANY;
    return combine(op, bounds_of(spans, value->children[LEFT]),
                   bounds_of(spans, value->children[RIGHT]));
}

static Bounds bounds_of(FloatSpans *spans, const Node *value) {
    if (!node_is_expression(value) || !value->type)
        return ANY;
    value = node_strip(value);
    const Type *lane = type_lane(value->type);
    if (type_is_integer(lane))
        return of_integer(spans, value);
    if (lane->kind != TYPE_FLOAT && lane->kind != TYPE_DOUBLE)
        return ANY;
    Value literal;
    if (loop_evaluate(value, &literal))
        return fabs(literal.real) <= FLT_MAX ? (Bounds){literal.real, literal.real} : ANY;
    if (inputs_is_unknown(spans->inputs, value))
        return NONE;
    switch (value->kind) {
    case NODE_NAME:
        return symbol_is_private(value->symbol) ? of_variable(spans, value->symbol) : ANY;
    case NODE_CALL:
        return of_call(spans, value);
    case NODE_CAST:
    case NODE_VECTOR:
    case NODE_CONDITIONAL:
        return of_selection(spans, value);
    case NODE_MEMBER:
        return bounds_of(spans, value->children[OPERAND]);
    case NODE_UNARY:
        return value->op == OP_NEGATE ? negate(bounds_of(spans, value->children[OPERAND])) : ANY;
    case NODE_BINARY:
    case NODE_ASSIGN:
        return of_operation(spans, value);
    default:
        return ANY;
    }
}

// ---- Variables ----

static void note_write(FloatSpans *spans, const Node *node, bool gives_up) {
    const Symbol *variable = effects_variable_set_by(node);
    if (!symbol_is_private(variable) || !type_is_floating(type_lane(variable->type)))
        return;
    const Node *value = node->kind == NODE_VARIABLE ? node->children[VARIABLE_INITIALIZER] : node;
    const Bounds old = of_variable(spans, variable);
    const Bounds joined = join(old, bounds_of(spans, value));
    if (is_any(old) || (joined.least == old.least && joined.most == old.most))
        return;
    Bounds *bounds = NEW(spans->cx, Bounds);
    *bounds = gives_up ? ANY : joined;
    map_put(spans->cx, &spans->variables, variable, bounds);
    spans->has_news = true;
}

// Under relaxed math, floats cancel as integers do.
static bool may_cancel(const BuildOptions *options) {
    return options->finite_math || options->unsafe_math || options->no_signed_zeros;
}

FloatSpans *float_spans_create(Context *cx, const Node *function, Ranges *ranges,
                               const Inputs *inputs) {
    FloatSpans *spans = NEW(cx, FloatSpans);
    *spans = (FloatSpans){cx, ranges, may_cancel(cx->options) ? NULL : inputs, .has_news = true};
    for (int round = 0; spans->has_news; round++) {
        if (round == 2 * MAX_ROUNDS)
            return NULL;
        spans->has_news = false;
        FOR_EACH_NODE (node, function)
            note_write(spans, node, round >= MAX_ROUNDS);
    }
    return spans;
}

bool float_spans_fit(FloatSpans *spans, const Node *value, const Type *integer) {
    const Bounds bounds = bounds_of(spans, value);
    if (is_none(bounds))
        return true;
    // Only convert_T may round otherwise than toward zero.
    const Bounds whole = value->parent->kind == NODE_CALL
                             ? of_rounded(bounds)
                             : (Bounds){trunc(bounds.least), trunc(bounds.most)};
    const Range range = range_on_every_device(integer);
    return whole.least >= (double)range.least && whole.most <= (double)range.most &&
           whole.most < (double)INT64_MAX;
}
