// Private to this folder. The inputs of a kernel whose values a driver cannot learn, however a step
// unrolls, copies or decides the code. It learns only from stores, and from tests: once j is a
// constant, so is n within `if (n == j)`.
#ifndef CLOPT_PASSES_ANALYSIS_POISON_INPUTS_H
#define CLOPT_PASSES_ANALYSIS_POISON_INPUTS_H

#include "frontend/tree/node.h"

typedef struct Inputs Inputs;

// Of a typed entry point.
const Inputs *inputs_survey(Context *cx, const Node *kernel);
// Both are false if `inputs` is NULL. The first is for such an argument or load, and the second
// also for a product of such integer arguments plus a constant.
bool inputs_include(const Inputs *inputs, const Node *value);
bool inputs_hide(const Inputs *inputs, const Node *value);

#endif
