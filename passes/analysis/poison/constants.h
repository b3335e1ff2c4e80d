// Private to this folder. Bounds the constants that a driver may make of a value. Whatever it folds
// or cancels, a constant is the value for all inputs, and so for inputs of 0.
#ifndef CLOPT_PASSES_ANALYSIS_POISON_CONSTANTS_H
#define CLOPT_PASSES_ANALYSIS_POISON_CONSTANTS_H

#include "passes/analysis/poison/inputs.h"
#include "passes/analysis/range.h"

typedef struct Constants Constants;

// For a typed function. Without `inputs`, any load or parameter may become a constant.
Constants *constants_create(Context *cx, const Node *function, Ranges *ranges,
                            const Inputs *inputs);
// Whether all those constants lie in the range, in any lane, once they are made integers.
bool constants_fit(const Constants *constants, const Node *value, Range range);

#endif
