// A test at run time, gathered as polynomials and written out so that it cannot overflow.
#ifndef CLOPT_PASSES_ANALYSIS_DEPENDENCE_CONDITION_H
#define CLOPT_PASSES_ANALYSIS_DEPENDENCE_CONDITION_H

#include "passes/analysis/dependence/facts.h"

// The bytes from `base + start` up to, but not including, `base + end`.
typedef struct Footprint {
    Atom base;
    Polynomial start, end;
} Footprint;

typedef struct Separation {
    Footprint one, other;
} Separation;

// All of it must hold. A zeroed one always does.
typedef struct Condition {
    Facts premises;
    VECTOR(Separation) separations;
} Condition;

Condition condition_copy(Context *cx, const Condition *condition);
void condition_assume(Context *cx, Condition *condition, const Facts *premises);
// Neighbours, such as a[k - 1] and a[k + 1], come to share one footprint.
void condition_separate(Context *cx, Condition *condition, Footprint one, Footprint other);
// False if some part cannot be written. `*test` is NULL where nothing is left to test.
bool condition_build(Context *cx, const Condition *condition, Node **test);

#endif
