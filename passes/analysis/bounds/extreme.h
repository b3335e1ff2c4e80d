// Symbolic bounds: the least or the greatest that a polynomial comes to under some facts, in terms
// of the atoms that a test can name.
//
//     i * cols + j    where 0 <= i < rows and 0 <= j < cols    is at most    rows * cols - 1
#ifndef CLOPT_PASSES_ANALYSIS_BOUNDS_EXTREME_H
#define CLOPT_PASSES_ANALYSIS_BOUNDS_EXTREME_H

#include "passes/analysis/dependence/facts.h"

typedef struct Extremes {
    Context *cx;
    bool (*can_name)(const void *data, const Atom *atom);
    const void *data;
    // What the results so far take for granted, such as a pitch >= 0, in atoms that can be named.
    Facts premises;
} Extremes;

// Not valid if there is none.
Polynomial extreme_least(Extremes *extremes, const Facts *facts, Polynomial value);
Polynomial extreme_greatest(Extremes *extremes, const Facts *facts, Polynomial value);
// Whether a test of `claim >= 0` may well succeed, unlike `n <= 1` for a loop's bound.
bool extreme_is_plausible(Context *cx, const Facts *facts, Polynomial claim);
// Adds premises under which the facts imply `claim >= 0`. False if there are none that could hold.
bool extreme_assume(Extremes *extremes, const Facts *facts, Polynomial claim);

#endif
