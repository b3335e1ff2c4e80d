// Counts what one work-item of a kernel does.
#ifndef CLOPT_PASSES_PLAN_PROFILE_WALK_H
#define CLOPT_PASSES_PLAN_PROFILE_WALK_H

#include "passes/plan/profile.h"

enum {
    GUESSED_OUTER_TRIPS = 128, // of a loop whose count is not known
    MAX_NODES = 1 << 15,       // that are walked for one kernel, its helpers included
};

// Completes a profile that so far describes the launch. `hint` may be NULL.
Profile walk_kernel(Context *cx, const Settings *settings, const Node *kernel,
                    const LaunchHint *hint, Profile launch);

#endif
