// The table of passes: when the presets run each, with which keys, and how `tune` varies it.
#ifndef CLOPT_PASSES_PLAN_TABLE_H
#define CLOPT_PASSES_PLAN_TABLE_H

#include "passes/plan/plan.h"

// Within a phase, passes run in the order of the table.
typedef enum Phase {
    PHASE_LIGHT = 1 << 0, // all of -O1. The others are -O2, in this order:
    PHASE_FIRST = 1 << 1,
    PHASE_RESHAPE = 1 << 2,    // on a kernel whose plan asks for it
    PHASE_CLEAN = 1 << 3,      // on every function
    PHASE_GROUNDWORK = 1 << 4, // on a kernel that may then be merged
} Phase;

enum { ROW_KEYS = 3 };

typedef struct PassRow {
    const Pass *pass;
    unsigned phases;  // Phase bits
    bool is_harmless; // `tune` starts with it
    // The keys that keep it to where no loss is expected; a further one by the kind of target.
    // -O1 takes the one for GPUs everywhere, since it asks for less.
    StepArgument caution[ROW_KEYS], on_gpu, elsewhere;
    bool (*is_wanted)(const Planning *planning, const Profile *profile); // as groundwork
    const void *advisor; // for the pass to ask about keys that a step leaves out; or NULL
    Family *family;      // or NULL

    double promise;               // what `tune` hopes to gain by adding it; 0 leaves that to plans
    const char *scaled[ROW_KEYS]; // the keys that `tune` doubles and halves
} PassRow;

// These return NULL past the last, and for an unknown name.
const PassRow *row_at(size_t index);
const PassRow *row_find(const char *name);

// The step that a preset takes, for all functions.
Step row_step(Context *cx, const PassRow *row, const Target *target);

#endif
