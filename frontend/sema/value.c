// Scalar arithmetic as a device does it, declining wherever devices may differ.
#include "frontend/sema/constant.h"

#include <float.h>
#include <math.h>

#include "frontend/tree/operator.h"

Value value_of_integer(const Type *type, int64_t integer) {
    if (type_is_floating(type))
        return (Value){type, 0, type->kind == TYPE_DOUBLE ? (double)integer : (float)integer};
    const int bits = type_bits(type);
    if (type->kind == TYPE_BOOL)
        return (Value){type, integer != 0, 0};
    if (bits > 0 && bits < 64) {
        const int64_t modulus = INT64_C(1) << bits;
        integer &= modulus - 1;
        if (type_is_signed(type) && integer >= modulus / 2)
            integer -= modulus;
    }
    return (Value){type, integer, 0};
}

bool value_is_true(Value value) {
    return type_is_floating(value.type) ? value.real != 0 : value.integer != 0;
}

// Whether every device holds this value in its type, and holds it alike.
static inline bool is_portable(Value value) {
    const Type *type = value.type;
    if (type->kind == TYPE_FLOAT || type->kind == TYPE_DOUBLE)
        return value.real == 0 ||
               fabs(value.real) >= (type->kind == TYPE_FLOAT ? FLT_MIN : DBL_MIN);
    if (type->has_device_width || type->is_enum)
        return value.integer >= (type_is_signed(type) ? -INT32_MAX : 0) &&
               value.integer <= INT32_MAX;
    return type_is_integer(type);
}

static inline bool give(Value value, Value *result) {
    if (!is_portable(value))
        return false;
    *result = value;
    return true;
}

static bool give_truth(bool truth, Value *result) {
    return give((Value){type_basic(TYPE_INT), truth, 0}, result);
}

static bool real_to_integer(double real, const Type *type, Value *result) {
    const bool is_signed = type_is_signed(type);
    const double whole = trunc(real), limit = ldexp(1, type_bits(type) - is_signed);
    if (whole < (is_signed ? -limit : 0) || whole >= limit)
        return false;
    return give(value_of_integer(type, is_signed ? (int64_t)whole : (int64_t)(uint64_t)whole),
                result);
}

bool value_convert(Value value, const Type *type, Value *result) {
    if (!is_portable(value) || !type_is_arithmetic(type))
        return false;
    if (type->kind == TYPE_BOOL)
        return give(value_of_integer(type, value_is_true(value)), result);
    if (type_is_integer(value.type)) {
        if (value.type->kind != TYPE_ULONG || !type_is_floating(type))
            return give(value_of_integer(type, value.integer), result);
        const uint64_t bits = (uint64_t)value.integer;
        return give((Value){type, 0, type->kind == TYPE_DOUBLE ? (double)bits : (float)bits},
                    result);
    }
    if (type_is_integer(type))
        return real_to_integer(value.real, type, result);
    const double magnitude = fabs(value.real);
    if (type->kind == TYPE_DOUBLE || magnitude == 0 || isinf(magnitude))
        return give((Value){type, 0, value.real}, result);
    return magnitude >= FLT_MIN && magnitude < 0x1.ffffffp127 &&
           give((Value){type, 0, (float)value.real}, result);
}

static int64_t least_of(const Type *type) {
    return type_bits(type) == 64 ? INT64_MIN : INT32_MIN;
}

bool value_unary(Operator op, Value operand, Value *result) {
    const Type *type = type_promoted(operand.type);
    if (!value_convert(operand, type, &operand))
        return false;
    const uint64_t bits = (uint64_t)operand.integer;
    switch (op) {
    case OP_PLUS:
        return give(operand, result);
    case OP_NOT:
        return give_truth(!value_is_true(operand), result);
    case OP_COMPLEMENT:
        return type_is_integer(type) && give(value_of_integer(type, (int64_t)~bits), result);
    case OP_NEGATE:
        if (type_is_floating(type))
            return give((Value){type, 0, -operand.real}, result);
        return !(type_is_signed(type) && operand.integer == least_of(type)) &&
               give(value_of_integer(type, (int64_t)(0 - bits)), result);
    default:
        return false;
    }
}

// `order` is negative, zero or positive, as from strcmp().
static bool comparison_holds(Operator op, int order) {
    switch (op) {
    case OP_LESS:
        return order < 0;
    case OP_GREATER:
        return order > 0;
    case OP_LESS_EQUAL:
        return order <= 0;
    case OP_GREATER_EQUAL:
        return order >= 0;
    default:
        return (order == 0) == (op == OP_EQUAL);
    }
}

#define ORDER(left, right) (((left) > (right)) - ((left) < (right)))

// NaN for what is not an operator on floats.
static double real_arithmetic(Operator op, double left, double right) {
    switch (op) {
    case OP_ADD:
        return left + right;
    case OP_SUBTRACT:
        return left - right;
    case OP_MULTIPLY:
        return left * right;
    case OP_DIVIDE:
        return right == 0 ? NAN : left / right;
    default:
        return NAN;
    }
}

// A device without doubles reads their literals as floats, so both readings have to agree. Floats
// are computed in double and rounded again, which is exact for these four operators.
static bool real_binary(Operator op, Value left, Value right, Value *result) {
    const float narrow_left = (float)left.real, narrow_right = (float)right.real;
    if (operator_is_comparison(op)) {
        const bool truth = comparison_holds(op, ORDER(left.real, right.real));
        return truth == comparison_holds(op, ORDER(narrow_left, narrow_right)) &&
               give_truth(truth, result);
    }
    const double real = real_arithmetic(op, left.real, right.real);
    if (!isfinite(real) || (float)real != (float)real_arithmetic(op, narrow_left, narrow_right))
        return false;
    if (op == OP_DIVIDE && fma((float)real, right.real, -left.real) != 0)
        return false;
    // Division may be by a reciprocal, which is flushed to zero for the largest divisors.
    if (op == OP_DIVIDE && fabs(right.real) > 0x1p126)
        return false;
    return value_convert((Value){type_basic(TYPE_DOUBLE), 0, real}, left.type, result);
}

static bool signed_arithmetic(Operator op, Value left, Value right, Value *result) {
    int64_t exact = 0;
    bool overflows;
    if (op == OP_ADD) {
        overflows = __builtin_add_overflow(left.integer, right.integer, &exact);
    } else if (op == OP_SUBTRACT) {
        overflows = __builtin_sub_overflow(left.integer, right.integer, &exact);
    } else if (op == OP_MULTIPLY) {
        overflows = __builtin_mul_overflow(left.integer, right.integer, &exact);
    } else {
        overflows = left.integer == least_of(left.type) && right.integer == -1;
        if (!overflows)
            exact = op == OP_DIVIDE ? left.integer / right.integer : left.integer % right.integer;
    }
    const Value value = value_of_integer(left.type, exact);
    return !overflows && value.integer == exact && give(value, result);
}

static uint64_t modular_arithmetic(Operator op, uint64_t left, uint64_t right) {
    switch (op) {
    case OP_ADD:
        return left + right;
    case OP_SUBTRACT:
        return left - right;
    case OP_MULTIPLY:
        return left * right;
    case OP_DIVIDE:
        return left / right;
    case OP_REMAINDER:
        return left % right;
    case OP_BIT_AND:
        return left & right;
    case OP_BIT_XOR:
        return left ^ right;
    default:
        return left | right;
    }
}

static bool integer_binary(Operator op, Value left, Value right, Value *result) {
    const bool is_signed = type_is_signed(left.type);
    const uint64_t left_bits = (uint64_t)left.integer, right_bits = (uint64_t)right.integer;
    if (operator_is_comparison(op))
        return give_truth(comparison_holds(op, is_signed ? ORDER(left.integer, right.integer)
                                                         : ORDER(left_bits, right_bits)),
                          result);
    if ((op == OP_DIVIDE || op == OP_REMAINDER) && right_bits == 0)
        return false;
    if (is_signed && op != OP_BIT_AND && op != OP_BIT_XOR && op != OP_BIT_OR)
        return signed_arithmetic(op, left, right, result);
    return give(value_of_integer(left.type, (int64_t)modular_arithmetic(op, left_bits, right_bits)),
                result);
}

// OpenCL takes the count modulo the width of the promoted left operand.
static bool shift(Operator op, Value left, Value right, Value *result) {
    const Type *type = type_promoted(left.type);
    if (!type_is_integer(type) || !type_is_integer(right.type))
        return false;
    const int64_t count = right.integer & (type_bits(type) - 1);
    if (type->has_device_width && count >= 32)
        return false;
    const uint64_t bits = (uint64_t)left.integer;
    uint64_t shifted = bits << count;
    if (op == OP_SHIFT_RIGHT)
        shifted = type_is_signed(type) && left.integer < 0 ? ~(~bits >> count) : bits >> count;
    return give(value_of_integer(type, (int64_t)shifted), result);
}

// Whether `size_t` with `long`, or `ptrdiff_t` with `uint`, computes with a sign is up to the
// device.
static bool has_device_sign(const Type *left, const Type *right) {
    return (left->has_device_width || right->has_device_width) && type_is_integer(left) &&
           type_is_integer(right) &&
           type_is_signed(type_promoted(left)) != type_is_signed(type_promoted(right));
}

static bool is_small(Value value) {
    return value.integer >= 0 && value.integer <= INT32_MAX;
}

bool value_binary(Operator op, Value left, Value right, Value *result) {
    if (!is_portable(left) || !is_portable(right) || op == OP_NONE || op > OP_COMMA)
        return false;
    if (op == OP_COMMA)
        return give(right, result);
    if (op == OP_AND)
        return give_truth(value_is_true(left) && value_is_true(right), result);
    if (op == OP_OR)
        return give_truth(value_is_true(left) || value_is_true(right), result);
    if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT)
        return shift(op, left, right, result);
    const Type *type = type_common_scalar(left.type, right.type);
    const bool must_be_small = has_device_sign(left.type, right.type);
    if ((left.type != type && !value_convert(left, type, &left)) ||
        (right.type != type && !value_convert(right, type, &right)))
        return false;
    if (type_is_floating(type))
        return real_binary(op, left, right, result);
    return integer_binary(op, left, right, result) &&
           (!must_be_small || (is_small(left) && is_small(right) && is_small(*result)));
}
