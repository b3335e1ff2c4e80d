// Holds each change against the ways in which PoCL miscompiles valid code among barriers, which
// analysis/pocl finds. Under --assume no-pocl none of them counts, and the output refuses PoCL.
#ifndef CLOPT_PASSES_PLAN_POCL_RULES_H
#define CLOPT_PASSES_PLAN_POCL_RULES_H

#include "passes/framework/workaround.h"

// A function as a step finds it. What is the author's is not held against the step.
typedef struct PoclSurvey PoclSurvey;

// NULL if the rules are lifted.
const PoclSurvey *pocl_rules_survey(const PassRun *run);
// Mends what it can of a change. Returns NULL, or why the change must be undone.
const char *pocl_rules_check(PassRun *run, const PoclSurvey *before);

// Adds those for what the author wrote. Call it before the first step.
void pocl_rules_prepare(Runner *runner, Treatments *treatments);
// For each function after the last step. Withdraws changes that counted on a launch which they
// have not got.
void pocl_rules_review(FunctionState *state);
// For each changed function, once no step or workaround can follow.
void pocl_rules_finish(PassRun *run);

#endif
