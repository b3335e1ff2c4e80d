// Private to this folder. The inputs of a kernel whose values a driver cannot learn, however a step
// unrolls, copies or decides the code. It learns only from stores and from tests: once j is a
// constant, so is n within `if (n == j)`.
#ifndef CLOPT_PASSES_ANALYSIS_POISON_INPUTS_H
#define CLOPT_PASSES_ANALYSIS_POISON_INPUTS_H

#include "passes/analysis/poison/givens.h"

typedef struct Inputs Inputs;

// With `reveals_arguments`, integers that all work-items share may become constants too.
const Inputs *inputs_survey(Context *cx, const Givens *givens, bool reveals_arguments);
// Whether a driver may disregard NaN, infinities or the sign of zero, by an option or a pragma.
bool inputs_are_relaxed(const Inputs *inputs);
// Whether any test stems from a float. It may decide one within a built-in, and so fix the result.
bool inputs_are_compared(const Inputs *inputs);
// Whether it is such an argument, pixel or load. A load may also give what its buffer is given.
bool inputs_include(const Inputs *inputs, const Node *value);
// Whether an integer cannot become a constant: such a load from a buffer that is given nothing, or
// a product of such arguments plus a constant.
bool inputs_hide(const Inputs *inputs, const Node *value);

#endif
