// Whether linear inequalities have a solution in integers. This is the only door to isl.
#ifndef CLOPT_PASSES_ANALYSIS_DEPENDENCE_SOLVER_H
#define CLOPT_PASSES_ANALYSIS_DEPENDENCE_SOLVER_H

#include "frontend/support/context.h"

// Each row holds a constant and then a factor for each unknown, and says that their sum is >= 0.
typedef struct Inequalities {
    size_t rows, columns;
    int64_t *entries; // row by row
} Inequalities;

// True only with a proof. A question that is too costly is answered false.
bool solver_refutes(Context *cx, const Inequalities *system);

#endif
