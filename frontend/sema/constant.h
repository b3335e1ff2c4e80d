// Scalar arithmetic as a device does it. Every function declines, by returning false, where
// devices may differ or the result is undefined: division by zero, signed overflow, NaN, subnormal
// numbers, inexact float division, a float out of an integer's range, a size_t beyond 31 bits.
#ifndef CLOPT_FRONTEND_SEMA_CONSTANT_H
#define CLOPT_FRONTEND_SEMA_CONSTANT_H

#include "frontend/tree/symbol.h"

typedef struct Value {
    const Type *type; // an arithmetic scalar
    int64_t integer;  // sign- or zero-extended from the type's width; the bits of a ulong
    double real;
} Value;

Value value_of_integer(const Type *type, int64_t integer); // wraps into the type
bool value_is_true(Value value);
bool value_convert(Value value, const Type *type, Value *result);
// These apply C's promotions and conversions.
bool value_unary(Operator op, Value operand, Value *result);
bool value_binary(Operator op, Value left, Value right, Value *result);

// A NUMBER's or CHARACTER's spelling as a value of its type.
bool value_of_literal(const Node *literal, Value *result);

// Gives values to expressions that are not constants. It is asked first about every subexpression.
typedef struct Environment {
    bool (*lookup)(void *data, const Node *expression, Value *result);
    void *data;
} Environment;

// Evaluates a typed scalar expression without side effects. It sees through enumerators, sizeof,
// predefined constants and `const` variables with constant initializers. `environment` may be NULL.
bool constant_evaluate(const Node *expression, const Environment *environment, Value *result);
// For an integer constant that an int64_t can hold.
bool constant_integer(const Node *expression, int64_t *result);

#endif
