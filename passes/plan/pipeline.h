// The syntax of pipelines.
#ifndef CLOPT_PASSES_PLAN_PIPELINE_H
#define CLOPT_PASSES_PLAN_PIPELINE_H

#include "passes/framework/step.h"

// From the table of passes. These return NULL past the last, and for an unknown name.
const Pass *pass_at(size_t index);
const Pass *pass_find(const char *name);

// Appends the comma-separated steps of `text`, in which O1 or -O1 is a preset. `location` is that
// of text[0], or 0. Fails on an unknown pass or key and lists the valid ones.
void pipeline_parse(Context *cx, Steps *steps, const char *text, Location location);

// In the syntax that pipeline_parse() reads.
const char *pipeline_spell(Context *cx, const Steps *steps, const char *separator);

#endif
