// Which classes of value a floating-point expression can take. A device may flush a tiny result
// to zero, so arithmetic is never known to give a value other than zero.
#include <math.h>

#include "frontend/sema/builtin.h"
#include "passes/analysis/loop.h"
#include "passes/analysis/range/ranges.h"

enum {
    NOT_FINITE = FLOAT_NAN | FLOAT_INFINITE,
    WITH_MINUS_SIGN = FLOAT_NEGATIVE | FLOAT_NEGATIVE_ZERO,
};

static unsigned classes_of(Ranges *ranges, const Node *expression);

static unsigned of_real(double real) {
    if (real == 0)
        return signbit(real) ? FLOAT_NEGATIVE_ZERO : FLOAT_POSITIVE_ZERO;
    return (real > 0 ? FLOAT_POSITIVE : FLOAT_NEGATIVE) | (isinf(real) ? FLOAT_INFINITE : 0);
}

static unsigned of_integers(Range range) {
    return (range.least < 0 ? FLOAT_NEGATIVE : 0) | (range.most > 0 ? FLOAT_POSITIVE : 0) |
           (range.least <= 0 && range.most >= 0 ? FLOAT_POSITIVE_ZERO : 0);
}

static unsigned negated(unsigned classes) {
    return (classes & NOT_FINITE) | (classes & FLOAT_POSITIVE ? FLOAT_NEGATIVE : 0) |
           (classes & FLOAT_NEGATIVE ? FLOAT_POSITIVE : 0) |
           (classes & FLOAT_POSITIVE_ZERO ? FLOAT_NEGATIVE_ZERO : 0) |
           (classes & FLOAT_NEGATIVE_ZERO ? FLOAT_POSITIVE_ZERO : 0);
}

// With the zeros that its smallest values may round to.
static unsigned underflowed(unsigned classes) {
    return classes | (classes & FLOAT_POSITIVE ? FLOAT_POSITIVE_ZERO : 0) |
           (classes & FLOAT_NEGATIVE ? FLOAT_NEGATIVE_ZERO : 0);
}

static unsigned classes_as(Ranges *ranges, const Node *expression, const Type *type) {
    const unsigned classes = classes_of(ranges, expression);
    const Type *from = type_lane(expression->type), *to = type_lane(type);
    if (type_is_floating(from))
        return type_bits(to) < type_bits(from) ? underflowed(classes) | FLOAT_INFINITE : classes;
    if (from->kind == TYPE_BOOL && type->kind == TYPE_VECTOR)
        return classes | FLOAT_NEGATIVE;
    return to->kind == TYPE_HALF ? classes | FLOAT_INFINITE : classes;
}

static unsigned of_binary(Ranges *ranges, const Node *node) {
    if (node->op != OP_ADD && node->op != OP_MULTIPLY)
        return FLOAT_ANY;
    const unsigned operands = classes_as(ranges, node->children[LEFT], node->type) |
                              classes_as(ranges, node->children[RIGHT], node->type);
    unsigned result = operands & WITH_MINUS_SIGN ? FLOAT_ANY : FLOAT_ANY & ~WITH_MINUS_SIGN;
    if (!(operands & NOT_FINITE))
        result &= ~(unsigned)FLOAT_NAN;
    return result;
}

static unsigned of_call(Ranges *ranges, const Node *call) {
    const Builtin *builtin = call_builtin(call);
    if (builtin && builtin->family == BUILTIN_CONVERT)
        return classes_as(ranges, call->children[1], call->type);
    if (call_is(call, "fabs")) {
        const unsigned operand = classes_as(ranges, call->children[1], call->type);
        return (operand | negated(operand)) & ~(unsigned)WITH_MINUS_SIGN;
    }
    if (call_is(call, "fmin") || call_is(call, "fmax")) {
        const unsigned left = classes_as(ranges, call->children[1], call->type);
        const unsigned right = classes_as(ranges, call->children[2], call->type);
        return ((left | right) & ~(unsigned)FLOAT_NAN) | (left & right);
    }
    return FLOAT_ANY;
}

static unsigned of_name(Ranges *ranges, const Node *name) {
    const Node *value = effects_sole_value(name->symbol);
    if (!value)
        return FLOAT_ANY;
    return classes_as(ranges, value, name->type);
}

static unsigned of_choices(Ranges *ranges, const Node *node) {
    unsigned classes = 0;
    for (uint32_t i = 1; i < node->count; i++)
        classes |=
            node->children[i] ? classes_as(ranges, node->children[i], node->type) : FLOAT_ANY;
    return classes;
}

static unsigned classes_of(Ranges *ranges, const Node *expression) {
    const Node *node = node_strip(expression);
    if (type_is_integer(type_lane(node->type)))
        return of_integers(range_evaluate(ranges, node, node));
    if (!type_is_floating(type_lane(node->type)) || ranges->fuel-- <= 0)
        return FLOAT_ANY;
    Value value;
    if ((node->kind == NODE_NUMBER || node->kind == NODE_NAME) &&
        constant_evaluate(node, NULL, &value))
        return of_real(value.real);
    switch (node->kind) {
    case NODE_NAME:
        return of_name(ranges, node);
    case NODE_UNARY:
        if (node->op != OP_NEGATE)
            return FLOAT_ANY;
        return negated(classes_of(ranges, node->children[OPERAND]));
    case NODE_BINARY:
        return of_binary(ranges, node);
    case NODE_CAST:
    case NODE_VECTOR:
    case NODE_CONDITIONAL:
        return of_choices(ranges, node);
    case NODE_MEMBER:
        return classes_of(ranges, node->children[OPERAND]);
    case NODE_CALL:
        return of_call(ranges, node);
    default:
        return FLOAT_ANY;
    }
}

unsigned range_float_classes(Ranges *ranges, const Node *expression) {
    ranges->fuel = RANGE_FUEL;
    return classes_of(ranges, expression);
}
