// A holder counts as all that it is given.
#include "passes/analysis/poison/constants.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "frontend/sema/builtin.h"
#include "passes/analysis/loop.h"

enum { MAX_ROUNDS = 6 }; // after which a holder that still grows may hold anything

static const double ROUNDING = 0x1p-20;  // of one operation, relative
static const double MOST_EXACT = 0x1p53; // of integers in a double

typedef struct Bounds {
    double least, most;
} Bounds;

static const Bounds NONE = {INFINITY, -INFINITY}; // it is never a constant
static const Bounds NUMBER = {-INFINITY, INFINITY};
static const Bounds ANY = {NAN, NAN}; // it may be any, even NaN

struct Constants {
    Context *cx;
    const Givens *givens;
    const Inputs *inputs;
    Map ranges;  // by function
    Map holders; // to Bounds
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

// A device may flush what is smaller than a normal float.
static Bounds around(double value) {
    if (value != 0 && fabs(value) < 2 * FLT_MIN)
        return value > 0 ? (Bounds){0, 4 * FLT_MIN} : (Bounds){-4 * FLT_MIN, 0};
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

// A limit may take the place of any value, even of NaN. Only a literal is sure to.
static Bounds at_least(Bounds value, Bounds limit, bool is_literal) {
    if (!is_literal || is_any(limit))
        return join(value, limit);
    return (Bounds){limit.least, is_any(value) ? INFINITY : fmax(value.most, limit.most)};
}

static Bounds negate(Bounds bounds) {
    return (Bounds){-bounds.most, -bounds.least};
}

static Bounds at_most(Bounds value, Bounds limit, bool is_literal) {
    return negate(at_least(negate(value), negate(limit), is_literal));
}

// ---- Values ----

static Bounds bounds_of(Constants *constants, const Node *value);

// Of an operand that becomes a `type`. Truncation is not followed, nor a bool, which may be -1.
static Bounds of_operand(Constants *constants, const Node *operand, const Type *type) {
    if (node_is(operand, NODE_INITIALIZERS)) {
        Bounds all = {0, 0};
        FOR_EACH_CHILD (item, operand)
            all = join(all, of_operand(constants, item, type));
        return all;
    }
    if (!operand || !node_is_expression(operand) || !operand->type)
        return ANY;
    const Type *lane = type_lane(operand->type);
    if (lane->kind == TYPE_BOOL || (type_is_integer(type_lane(type)) && !type_is_integer(lane)))
        return ANY;
    return bounds_of(constants, operand);
}

static Bounds of_holder(const Constants *constants, const Symbol *holder) {
    const Bounds *bounds = map_get(&constants->holders, holder);
    return constants->is_unsettled ? ANY : bounds ? *bounds : NONE;
}

static Bounds of_variable(const Constants *constants, const Symbol *variable) {
    return givens_cover(constants->givens, variable) ? of_holder(constants, variable) : ANY;
}

static Bounds of_rounded(Bounds bounds) {
    return (Bounds){floor(bounds.least), ceil(bounds.most)};
}

// pow(1, x) and pow(x, 0) are 1. powr is left out, which has more cases that are NaN.
static Bounds of_power(Bounds base, Bounds exponent) {
    if (is_none(combine(OP_ADD, base, exponent)))
        return is_none(base) && (is_none(exponent) || exponent.least > 0) ? NONE : (Bounds){1, 1};
    if (!is_finite(base) || !is_finite(exponent) || base.least < 0 || exponent.least <= 0)
        return ANY;
    const double most = fmax(pow(base.most, exponent.least), pow(base.most, exponent.most));
    return combine(OP_MULTIPLY, (Bounds){0, most}, (Bounds){1, 2}); // for its own rounding
}

// Of a built-in that may test its operands, and give a constant for some.
static Bounds of_special_cases(const Constants *constants, const Node *call, Bounds first,
                               Bounds second) {
    if (inputs_are_compared(constants->inputs))
        return call_is(call, "exp") && !is_any(first) ? (Bounds){0, INFINITY} : ANY;
    if (call_is(call, "pow"))
        return of_power(first, second);
    if (call_is(call, "distance"))
        return is_none(combine(OP_ADD, first, second)) ? NONE : ANY;
    // With a second operand, others may lose the first, as fdim(x, x) does.
    return call->count == 2 && is_none(first) && call_builtin(call)->family != BUILTIN_REINTERPRET
               ? NONE
               : ANY;
}

static bool is_literal(const Node *value) {
    value = node_strip(value);
    if (value->kind != NODE_VECTOR && (value->kind != NODE_CAST || expression_is_scalar(value)))
        return loop_evaluate(value, &(Value){0});
    for (uint32_t i = 1; i < value->count; i++)
        if (!is_literal(value->children[i]))
            return false;
    return true;
}

static Bounds of_call(Constants *constants, const Node *call) {
    enum { MOST_OPERANDS = 3 };
    if (call_definition(call))
        return of_holder(constants, call_definition(call)->symbol);
    if (!call_builtin(call) || call->count > 1 + MOST_OPERANDS)
        return ANY;
    Bounds of[MOST_OPERANDS] = {ANY, ANY, ANY};
    for (uint32_t i = 1; i < call->count; i++)
        of[i - 1] = of_operand(constants, call->children[i], call->type);
    if (call_builtin(call)->family == BUILTIN_CONVERT)
        return strstr(call_name(call), "_sat") ? ANY : of[0];
    if (type_is_integer(type_lane(call->type)))
        return ANY;
    if (call_is(call, "mad") || call_is(call, "fma"))
        return combine(OP_ADD, combine(OP_MULTIPLY, of[0], of[1]), of[2]);
    Node *const *operands = call->children + 1;
    if (call_is(call, "clamp"))
        return at_most(at_least(of[0], of[1], is_literal(operands[1])), of[2],
                       is_literal(operands[2]));
    const int limit = call->count == 3 && is_literal(operands[1]) ? 1 : 0;
    if (call_is(call, "fmax") || call_is(call, "max"))
        return at_least(of[1 - limit], of[limit], is_literal(operands[limit]));
    if (call_is(call, "fmin") || call_is(call, "min"))
        return at_most(of[1 - limit], of[limit], is_literal(operands[limit]));
    if (call_is(call, "fabs"))
        return join(of[0], negate(of[0]));
    if (call_is(call, "floor") || call_is(call, "ceil") || call_is(call, "trunc") ||
        call_is(call, "rint") || call_is(call, "round"))
        return of_rounded(of[0]);
    // PoCL's log of a float tests its bits, which no test of floats decides.
    if (call_is(call, "dot") || call_is(call, "sqrt") ||
        (call_is(call, "log") && call->type->kind == TYPE_FLOAT))
        return is_none(combine(OP_ADD, of[0], of[call->count - 2])) ? NONE : ANY;
    return of_special_cases(constants, call, of[0], of[1]);
}

// Of a cast, a vector literal or a choice, which is one of its operands in each lane.
static Bounds of_selection(Constants *constants, const Node *value) {
    Bounds result = NONE;
    for (uint32_t i = 1; i < value->count; i++)
        result = join(result, of_operand(constants, value->children[i], value->type));
    return result;
}

static Bounds of_operation(Constants *constants, const Node *value) {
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
static Bounds of_input(Constants *constants, const Node *value) {
    const bool may_cancel =
        type_is_integer(type_lane(value->type)) || inputs_are_relaxed(constants->inputs);
    const Bounds fresh = may_cancel ? (Bounds){0, 0} : NONE;
    Access load;
    return access_of(constants->cx, value, &load)
               ? join(fresh, of_holder(constants, load.address.root))
               : fresh;
}

// In exact arithmetic.
static Bounds of_form(Constants *constants, const Node *value) {
    if (inputs_include(constants->inputs, value))
        return of_input(constants, value);
    switch (value->kind) {
    case NODE_NAME:
    case NODE_INDEX:
        return of_variable(constants, effects_variable(value));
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

Range constants_range_of(Constants *constants, const Node *value) {
    const Node *function = node_enclosing(value, NODE_FUNCTION);
    function = function ? function : constants->givens->root; // for a table's item
    if (!map_has(&constants->ranges, function))
        map_put(constants->cx, &constants->ranges, function,
                ranges_create(constants->cx, function));
    return range_of(map_get(&constants->ranges, function), value);
}

static Bounds of_integer(Constants *constants, const Node *value) {
    const Range range = constants_range_of(constants, value);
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
        return NUMBER;
    return (float)literal == literal && fabs(literal) >= FLT_MIN ? (Bounds){literal, literal}
                                                                 : around(literal);
}

static Bounds bounds_of(Constants *constants, const Node *value) {
    value = node_strip(value);
    const Type *lane = type_lane(value->type);
    if (type_is_integer(lane))
        return of_integer(constants, value);
    if (lane->kind != TYPE_FLOAT && lane->kind != TYPE_DOUBLE)
        return ANY;
    Value literal;
    return loop_evaluate(value, &literal) ? of_literal(literal.real) : of_form(constants, value);
}

// ---- Holders ----

static void note(Constants *constants, const Given *given, bool gives_up) {
    const Bounds old = of_holder(constants, given->holder);
    if (is_any(old))
        return;
    const Bounds joined = join(old, of_operand(constants, given->value, given->type));
    if (joined.least == old.least && joined.most == old.most)
        return;
    Bounds *bounds = NEW(constants->cx, Bounds);
    *bounds = gives_up ? ANY : joined;
    map_put(constants->cx, &constants->holders, given->holder, bounds);
    constants->has_news = true;
}

Constants *constants_create(Context *cx, const Givens *givens, const Inputs *inputs) {
    Constants *constants = NEW(cx, Constants);
    *constants = (Constants){cx, givens, inputs, .has_news = true};
    for (int round = 0; constants->has_news && round < 2 * MAX_ROUNDS; round++) {
        constants->has_news = false;
        FOR_EACH (given, &givens->all)
            note(constants, given, round >= MAX_ROUNDS);
    }
    constants->is_unsettled = constants->has_news;
    return constants;
}

bool constants_include_nan(Constants *constants, const Node *value) {
    return is_any(bounds_of(constants, value));
}

bool constants_fit(Constants *constants, const Node *value, Range range) {
    const Bounds bounds = bounds_of(constants, value);
    if (type_is_integer(type_lane(value->type)))
        return lies_in((Bounds){round(bounds.least), round(bounds.most)}, range);
    // Only convert_T may round otherwise than toward zero.
    return lies_in(value->parent->kind == NODE_CALL
                       ? of_rounded(bounds)
                       : (Bounds){trunc(bounds.least), trunc(bounds.most)},
                   range);
}
