// Runs a pipeline: each pass as it is named, and -O1 and -O2 as the steps that they stand for.
#ifndef CLOPT_PASSES_PLAN_PRESET_H
#define CLOPT_PASSES_PLAN_PRESET_H

#include "passes/framework/runner.h"
#include "passes/plan/plan.h"

// `cx` holds a typed unit.
Runner *preset_create_runner(Context *cx, const Settings *settings);

// Leaves the functions ready to be assembled.
void preset_run_pipeline(Runner *runner, const Steps *pipeline);

// Whether the kernel uses its group for more than to rebuild the global id.
bool preset_observes_group(FunctionState *kernel);

// Every plan for a kernel, the best first, each with the steps that come before and after the
// groundwork. The runner is of no further use.
Plans preset_list_plans(FunctionState *kernel);

#endif
