// What -O0, -O1 and -O2 stand for.
#ifndef CLOPT_PASSES_PLAN_PRESET_H
#define CLOPT_PASSES_PLAN_PRESET_H

#include "passes/framework/pass.h"

// The steps that run first, on every function in the preset's scope.
Steps preset_common_steps(Context *cx, const Settings *settings, const Step *preset);

typedef enum PresetStage { STAGE_GROUNDWORK, STAGE_MERGE, STAGE_COUNT } PresetStage;

// The steps that follow for one kernel, chosen from the features that the stages before left it
// with.
Steps preset_kernel_steps(Context *cx, const Settings *settings, const Step *preset,
                          const Node *kernel, PresetStage stage);

#endif
