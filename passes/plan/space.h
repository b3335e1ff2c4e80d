// The pipelines that are worth timing for a kernel: the planner's plans, and their neighbours.
// Timing guards against loss, so their steps do without the keys that make a preset cautious.
#ifndef CLOPT_PASSES_PLAN_SPACE_H
#define CLOPT_PASSES_PLAN_SPACE_H

#include "passes/framework/step.h"

// One change to a pipeline.
typedef struct Move {
    Steps steps;      // the result
    const char *name; // the same for the same change to another pipeline
    double promise;   // the gain to hope for, before anything is measured
} Move;

typedef VECTOR(Move) Moves;

typedef struct Space {
    VECTOR(Steps) starts; // whole pipelines, by their estimates; the first is what -O2 would take
    Moves extras;         // single steps whose keys come from the launch
    bool has_floats;      // the kernel computes with them
} Space;

// `cx` holds the typed unit, and is of no further use. The result lives in `owner`. The settings
// must have a hint for the kernel.
Space space_create(Context *owner, Context *cx, const Settings *settings, const char *kernel);

// Each pass added or left out, each factor doubled or halved, and each extra put in.
Moves space_neighbours(Context *cx, const Space *space, const Steps *steps);

#endif
