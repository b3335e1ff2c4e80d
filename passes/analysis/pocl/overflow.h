// Signed arithmetic that LLVM may find to overflow, by the upper bits of an operand, on a path that
// never runs. It then takes the result for poison.
#ifndef CLOPT_PASSES_ANALYSIS_POCL_OVERFLOW_H
#define CLOPT_PASSES_ANALYSIS_POCL_OVERFLOW_H

#include "passes/analysis/range.h"

// Of a typed function.
bool overflow_may_be_seen(Context *cx, const Node *function, Ranges *ranges);

#endif
