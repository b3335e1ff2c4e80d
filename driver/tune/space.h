// The pipelines that are worth trying on a kernel: a row of knobs, each with a few positions.
#ifndef CLOPT_DRIVER_TUNE_SPACE_H
#define CLOPT_DRIVER_TUNE_SPACE_H

#include "driver/run/device/device.h"
#include "driver/tune/problem.h"

enum { SPARE_KNOBS = 4 };

// In the order in which their steps run.
typedef enum KnobKind {
    KNOB_SPECIALIZE,
    KNOB_FIX_GROUP,
    KNOB_INLINE,
    KNOB_FOLD,
    KNOB_PRIVATIZE,
    KNOB_PROMOTE,
    KNOB_UNROLL,
    KNOB_SCALARIZE,
    KNOB_INTERIOR,
    KNOB_MINMAX,
    KNOB_MAD,
    KNOB_PAD,
    KNOB_SPARE, // the first of those for passes that have no knob of their own
    KNOB_WIDEN = KNOB_SPARE + SPARE_KNOBS,
    KNOB_COARSEN_X,
    KNOB_COARSEN_Y,
    KNOB_COARSEN_Z,
    KNOB_STRIDE,
    KNOB_SERIALIZE,
    KNOB_STAGE,
    KNOB_PACK,
    KNOB_UNROLL_AFTER,
    KNOB_NEW_GROUP,
    KNOB_BATCH,
    KNOB_COUNT,
} KnobKind;

enum { MAX_POSITIONS = 16 };

typedef struct Knob {
    Strings steps;   // for each position; position 0 is "", which leaves the pass out
    double promise;  // the gain to hope for from turning it, before anything is measured
    bool is_ordered; // neighbouring positions perform alike
} Knob;

typedef struct Choice {
    uint8_t positions[KNOB_COUNT];
} Choice;

typedef struct Space {
    Knob knobs[KNOB_COUNT];
    VECTOR(Choice) seeds; // where to start; the first has the merge that -O2 picks
    bool has_floats;      // the kernel computes with them
} Space;

// Leaves out what the kernel's code, its launches or the device rule out.
Space space_create(const Problem *problem, const TunedKernel *kernel, const DeviceInfo *device);
// The steps of a choice.
Strings space_steps(Context *cx, const Space *space, const Choice *choice);

#endif
