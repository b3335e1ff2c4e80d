// Making and spelling steps. Passes read their keys through pass.h.
#ifndef CLOPT_PASSES_FRAMEWORK_STEP_H
#define CLOPT_PASSES_FRAMEWORK_STEP_H

#include "passes/framework/pass.h"

// NULL if the pass takes no such key.
const PassKey *pass_key(const Pass *pass, const char *name);

// These add the key or change it. A NULL text removes it.
void step_set(Context *cx, Step *step, const char *key, int64_t value);
void step_set_text(Context *cx, Step *step, const char *key, const char *value);

// As a pipeline has it: "widen:width=4@blur".
const char *step_spell(Context *cx, const Step *step);

#endif
