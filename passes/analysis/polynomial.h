// An integer expression as a sum of constant multiples of products of atoms:
//
//     mad24(y + 1, pitch, x << 2)    is    y * pitch + pitch + 4 * x
//
// The algebra is formal: equal atoms stand for one value. That holds within one expression. To
// relate two places, or two visits to one, the caller must know that no atom changed in between,
// which `is_stable` settles for most. Polynomials are immutable and passed by value.
#ifndef CLOPT_PASSES_ANALYSIS_POLYNOMIAL_H
#define CLOPT_PASSES_ANALYSIS_POLYNOMIAL_H

#include "passes/analysis/group.h"
#include "passes/analysis/range.h"

typedef enum AtomKind {
    ATOM_VARIABLE, // a private, non-volatile variable or a parameter; equal by symbol
    ATOM_QUERY,    // get_global_id(1) and the like; equal by kind and dimension
    // Any other pure expression that reads no memory, such as `x / 4` or `(uchar)i`; equal where
    // the trees are, and their names are bound alike. It may hide any other atom.
    ATOM_OPAQUE,
    ATOM_IMPURE, // reads memory or has an effect; equal only to the very same node
    // Only in addresses (affine.h): where an array or variable starts, or where a pointer parameter
    // pointed when the function was entered; equal by symbol.
    ATOM_BASE,
} AtomKind;

typedef struct Atom {
    AtomKind kind;
    Symbol *symbol;   // of a variable or a base
    Query query;      // of a query
    const Node *node; // an expression with its value; NULL unless it was read from one
    // It depends on nothing that is ever assigned, so in one work-item it keeps its value, until
    // a loop comes round to the declaration of one of its variables again.
    bool is_stable;
} Atom;

typedef VECTOR(Atom) Atoms;

enum { TERM_MAX_DEGREE = 4 };

typedef struct Term {
    int64_t factor; // never 0
    int degree;     // at least 1
    const Atom *atoms[TERM_MAX_DEGREE];
} Term;

typedef struct Polynomial {
    // False for an expression that is no scalar integer, and for a result that grew too large. It
    // spreads through arithmetic, and every question about such a polynomial is answered false.
    bool is_valid;
    // Unsigned arithmetic, a shift or a conversion went into it, so it equals the expression only
    // modulo the range of the expression's type. Never set under POLYNOMIAL_NO_WRAP.
    bool may_wrap;
    int64_t constant;
    size_t count;
    const Term *terms; // in order of first appearance
} Polynomial;

typedef enum PolynomialFlag {
    // A variable gives way to the value that reaches it, through assignments and the trips of
    // counted loops, provided that this reads no memory and its atoms have not changed since.
    POLYNOMIAL_THROUGH_VARIABLES = 1 << 0,
    // For indices: what may wrap in 32 bits or more is read as if it did not, so int, uint and
    // size_t convert freely. affine_of() says what that takes. Without the flag, a wrap either
    // shows in `may_wrap` or stays inside an atom.
    POLYNOMIAL_NO_WRAP = 1 << 1,
    POLYNOMIAL_INDEX = POLYNOMIAL_THROUGH_VARIABLES | POLYNOMIAL_NO_WRAP,
    // A variable whose value may have wrapped at 32 bits stays an atom.
    POLYNOMIAL_SETTLED = 1 << 2,
    // Of all provisos, only that the factors of mul24 and mad24 fit.
    POLYNOMIAL_SMALL_FACTORS = 1 << 3,
    POLYNOMIAL_EXACT = POLYNOMIAL_THROUGH_VARIABLES | POLYNOMIAL_SETTLED,
} PolynomialFlag;

// An int that polynomials can mention before it is declared.
Symbol *atom_symbol(Context *cx, Name *name);
Atom atom_variable(Symbol *symbol);
Atom atom_base(Symbol *symbol);
Atom atom_query(QueryKind kind, int dimension);
// Of any expression, without looking into it.
Atom atom_of(const Node *expression);
bool atom_equal(const Atom *left, const Atom *right);
// A base, or a pointer whose origin is not known.
bool atom_is_address(const Atom *atom);

// The affine analysis (affine.h) of an integer, without the provisos.
Polynomial polynomial_of(Context *cx, const Node *expression, unsigned flags);
Polynomial polynomial_constant(int64_t value);
Polynomial polynomial_atom(Context *cx, Atom atom);

Polynomial polynomial_add(Context *cx, Polynomial left, Polynomial right);
Polynomial polynomial_subtract(Context *cx, Polynomial left, Polynomial right);
Polynomial polynomial_multiply(Context *cx, Polynomial left, Polynomial right);
Polynomial polynomial_scale(Context *cx, Polynomial polynomial, int64_t factor);
// It does not reach into opaque atoms.
Polynomial polynomial_substitute(Context *cx, Polynomial polynomial, Atom atom, Polynomial value);
// Replaces all atoms at once, so that none is replaced within another's replacement.
typedef Polynomial AtomValue(void *data, const Atom *atom);
Polynomial polynomial_map(Context *cx, Polynomial polynomial, AtomValue *value_of, void *data);

bool polynomial_is_constant(Polynomial polynomial, int64_t *value);
bool polynomial_equal(Polynomial left, Polynomial right);
// Whether left - right is a constant, and which.
bool polynomial_difference(Polynomial left, Polynomial right, int64_t *difference);
// Whether the constant and every factor are multiples of `divisor`, which is positive.
bool polynomial_is_multiple(Polynomial polynomial, int64_t divisor);
// Not valid unless polynomial_is_multiple().
Polynomial polynomial_divide(Context *cx, Polynomial polynomial, int64_t divisor);

// Writes it as coefficient * atom + rest: for y in `y * pitch + x`, these are `pitch` and `x`.
// False if the atom occurs squared. The atoms that remain may still depend on this one (`y / 2`,
// a variable loaded from `row[y]`): check them. Either result may be NULL.
bool polynomial_split(Context *cx, Polynomial polynomial, Atom atom, Polynomial *coefficient,
                      Polynomial *rest);

// What it can come to in exact arithmetic, as far as follows from the atoms' types and from ids and
// sizes being below 2^31. With `ranges`, what is known of the atoms at `place` counts too; a NULL
// place leans on no test.
Range polynomial_range(Context *cx, Polynomial polynomial, Ranges *ranges, const Node *place);

// Each atom once.
Atoms polynomial_atoms(Context *cx, Polynomial polynomial);
bool polynomial_is_stable(Polynomial polynomial); // every atom is

// Whether each variable in it would be in scope, and not hidden, if written at `place`.
bool polynomial_is_visible(Context *cx, Polynomial polynomial, const Node *place);
// As a person would write it: `y * pitch + 4 * x - 1`, computed in `type`, which is int or wider.
// NULL if it is not valid or an address, a factor does not fit, or it may wrap and `type` is
// signed. It regroups, so a signed intermediate result can overflow where the original's did not,
// unless all are small.
Node *polynomial_build(Context *cx, Polynomial polynomial, const Type *type);

#endif
