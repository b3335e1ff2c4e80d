// Private to this folder. Bounds the constants that a driver may make of a float. Only a few
// operations are followed, since it folds and cancels more than any search could know.
#ifndef CLOPT_PASSES_ANALYSIS_POISON_FLOAT_SPAN_H
#define CLOPT_PASSES_ANALYSIS_POISON_FLOAT_SPAN_H

#include "passes/analysis/poison/inputs.h"
#include "passes/analysis/range.h"

typedef struct FloatSpans FloatSpans;

// For a typed function. Without `inputs`, any load or parameter may become a constant. NULL if
// its variables do not settle.
FloatSpans *float_spans_create(Context *cx, const Node *function, Ranges *ranges,
                               const Inputs *inputs);
// Whether the integer type holds each of those constants, in any lane, however it is rounded.
bool float_spans_fit(FloatSpans *spans, const Node *value, const Type *integer);

#endif
