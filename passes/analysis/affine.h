// The affine analysis: an integer or an address as a polynomial in ids, loop counters, arguments
// and other atoms. It is a scalar evolution with run-time predicates:
//
//     in += y * pitch;                   in + y * pitch + k * step + 4 * (x + delta), in bytes,
//     for (int k = 0; k < n; k++) {      provided that x + delta, a uint, lies in 0 to 2^32 - 1
//         ... ((global float *)in)[x + delta] ...
//         in += step;
//     }
//
// It follows assignments, induction variables, pointer arithmetic, casts, members, shifts, mul24,
// mad24 and helpers that end in their only `return`. Whatever else it meets becomes an atom, so it
// never fails on an integer or a pointer. Each atom stands for its value where the expression is.
// Signed + - * cannot overflow; wherever else a value may wrap, there is a proviso.
#ifndef CLOPT_PASSES_ANALYSIS_AFFINE_H
#define CLOPT_PASSES_ANALYSIS_AFFINE_H

#include "passes/analysis/polynomial.h"

// That `value`, in exact arithmetic, lies in `range`.
typedef struct Proviso {
    Polynomial value;
    Range range;
    const Node *node; // the expression that may wrap, or the call of mul24 or mad24
    // Where it fails, the result is still right modulo the range of this type, which has 32 bits
    // or more. NULL for a factor of mul24 or mad24, without which nothing is known.
    const Type *modulus;
} Proviso;

typedef VECTOR(Proviso) Provisos;

typedef struct Affine {
    Polynomial value;  // an address counts bytes, and has one atom that atom_is_address()
    Provisos provisos; // those that could not be proven
} Affine;

// How to read. Only `cx` is needed.
typedef struct Reading {
    Context *cx;
    unsigned flags; // PolynomialFlag bits
    // Proves more provisos. No test counts, since a value may come from outside it.
    Ranges *ranges;
    // Makes atoms of the expressions that the caller has no use in looking into.
    bool (*is_opaque)(const void *data, const Node *expression);
    const void *data;
} Reading;

// The value of an integer or a pointer, and the address of an lvalue or of what a vloadn or vstoren
// moves, with POLYNOMIAL_INDEX.
Affine affine_of(Context *cx, const Node *expression);
Affine affine_address(Context *cx, const Node *lvalue);

// The value once it is converted to `type`; not valid if that is no longer affine.
Affine affine_read(const Reading *reading, const Node *expression, const Type *type);
Affine affine_read_address(const Reading *reading, const Node *lvalue);
// What a VARIABLE with an initializer, an assignment, ++ or -- leaves in an integer or pointer
// variable. The variable's old value is an atom in it.
Affine affine_read_write(const Reading *reading, const Node *write);

// Takes an address apart. False unless it is one base or pointer plus an offset in bytes.
bool affine_split_address(Context *cx, Polynomial address, Atom *base, Polynomial *offset);

#endif
