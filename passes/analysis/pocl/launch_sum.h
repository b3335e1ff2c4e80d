// Sums of what the launch gives, of whose values LLVM knows nothing unless a test tells it.
#ifndef CLOPT_PASSES_ANALYSIS_POCL_LAUNCH_SUM_H
#define CLOPT_PASSES_ANALYSIS_POCL_LAUNCH_SUM_H

#include "passes/analysis/polynomial.h"

// Of any sum. A large factor may wrap, and leave it few values.
bool launch_sum_is_moderate(Polynomial sum);
// Whether it is made of arguments, sizes and ids, and of small numbers.
bool launch_sum_is(Context *cx, Polynomial sum);
// The same without ids.
bool launch_sum_is_shared(Context *cx, Polynomial sum);

#endif
