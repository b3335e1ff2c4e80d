// A test at run time, gathered as polynomials and written out so that it cannot overflow.
#ifndef CLOPT_PASSES_ANALYSIS_DEPENDENCE_CONDITION_H
#define CLOPT_PASSES_ANALYSIS_DEPENDENCE_CONDITION_H

#include "passes/analysis/bounds.h"
#include "passes/analysis/dependence/facts.h"

// The bytes from `base + start` up to, but not including, `base + end`.
typedef struct Footprint {
    Atom base;
    Polynomial start, end;
} Footprint;

typedef struct Separation {
    Footprint one, other;
} Separation;

// All of it must hold.
typedef struct Condition {
    Bounds premises;
    VECTOR(Separation) separations;
} Condition;

Condition condition_create(Context *cx);
Condition condition_copy(const Condition *condition);
// False if one cannot be written, or can never hold.
bool condition_assume(Condition *condition, const Facts *premises);
// Neighbours, such as a[k - 1] and a[k + 1], come to share one footprint.
void condition_separate(Condition *condition, Footprint one, Footprint other);
// False if some part cannot be written. `*test` is NULL where nothing is left to test.
bool condition_build(const Condition *condition, Node **test);

#endif
