// Which addresses the lanes of a wave touch together. The kernel is run on paper for a wave
// of one group, with made-up values where the real ones are not known. The answers
// feed cost models and advice; they prove nothing.
#ifndef CLOPT_PASSES_ANALYSIS_WAVE_H
#define CLOPT_PASSES_ANALYSIS_WAVE_H

#include "passes/analysis/group.h"

enum { WAVE_MAX_LANES = 32 };

typedef uint32_t LaneMask;

// One execution of an access.
typedef struct WaveSample {
    LaneMask active;
    int64_t offset[WAVE_MAX_LANES]; // in bytes from the root's start
} WaveSample;

// An access to one root, in the kernel or a helper.
typedef struct WaveSite {
    const Node *node;   // the lvalue, or the call to vloadn, vstoren or an atomic
    const Symbol *root; // the array, or the kernel's pointer parameter
    int64_t bytes;      // that each lane moves
    bool writes;
    bool has_guessed_stride; // the distance between lanes depends on a made-up value
    int64_t runs;            // with a known address; `samples` holds the first few
    VECTOR(WaveSample) samples;
} WaveSite;

typedef VECTOR(WaveSite *) WaveSites;

// The accesses to one space, in order of first execution. Those whose address depends on loaded
// data are left out. `lanes` is capped at WAVE_MAX_LANES, and `hint`, which gives arguments their
// values, may be NULL.
WaveSites wave_trace(Context *cx, const Node *kernel, AddressSpace space, const GroupShape *shape,
                     int lanes, const LaunchHint *hint);

static inline bool lane_is_in(LaneMask mask, int lane) {
    return mask >> lane & 1;
}

#endif
