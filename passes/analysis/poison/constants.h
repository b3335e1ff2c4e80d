// Private to this folder. Bounds the constants that a driver may make of a value. Whatever it folds
// or cancels, a constant is the value for all inputs, and so for inputs of 0.
#ifndef CLOPT_PASSES_ANALYSIS_POISON_CONSTANTS_H
#define CLOPT_PASSES_ANALYSIS_POISON_CONSTANTS_H

#include "passes/analysis/poison/inputs.h"
#include "passes/analysis/range.h"

typedef struct Constants Constants;

Constants *constants_create(Context *cx, const Givens *givens, const Inputs *inputs);
// Of an integer in one of the functions, as range_of().
Range constants_range_of(Constants *constants, const Node *value);
bool constants_include_nan(Constants *constants, const Node *value);
// Whether all those constants lie in the range, in any lane, once they are made integers.
bool constants_fit(Constants *constants, const Node *value, Range range);

#endif
