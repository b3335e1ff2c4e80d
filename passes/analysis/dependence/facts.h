// Proofs about polynomials, by way of the solver. It takes each product of atoms for an unknown of
// its own, which loses proofs but makes no wrong ones.
#ifndef CLOPT_PASSES_ANALYSIS_DEPENDENCE_FACTS_H
#define CLOPT_PASSES_ANALYSIS_DEPENDENCE_FACTS_H

#include "passes/analysis/polynomial.h"

// Each is known to be >= 0.
typedef VECTOR(Polynomial) Facts;

// A fact with a constant this large only says what a type holds, which is no use for a test.
enum { FACT_LOOSE = 1 << 30 };

// These pass over what is not valid.
void facts_add(Context *cx, Facts *facts, Polynomial fact);
void facts_add_order(Context *cx, Facts *facts, Polynomial lesser, Polynomial greater);
void facts_add_equality(Context *cx, Facts *facts, Polynomial left, Polynomial right);
void facts_add_range(Context *cx, Facts *facts, Polynomial value, Range range);
Facts facts_copy(Context *cx, const Facts *facts);

// A new integer about which nothing is known.
Polynomial facts_unknown(Context *cx);

// Whether `claim >= 0` follows.
bool facts_imply(Context *cx, const Facts *facts, Polynomial claim);

// Sees to it that `claim >= 0` wherever the facts hold, by a test at run time; false if it cannot.
typedef struct Assumer {
    bool (*assume)(void *data, const Facts *facts, Polynomial claim);
    void *data;
} Assumer;

// Whether `value != 0` follows. `assumer` may be NULL.
bool facts_exclude_zero(Context *cx, const Facts *facts, Polynomial value, const Assumer *assumer);

#endif
