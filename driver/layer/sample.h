// What `capture` does at each launch.
#ifndef CLOPT_DRIVER_LAYER_SAMPLE_H
#define CLOPT_DRIVER_LAYER_SAMPLE_H

#include "driver/layer/snapshot.h"

typedef struct Sample {
    Stratum *nearest;  // of those that there are, or NULL
    bool is_taken;     // the launch is to have a stratum of its own
    uint64_t number;   // which that would be
    Snapshot snapshot; // perhaps without contents
} Sample;

// Before the launch: copies its memory, if no saved launch stands for it.
Sample sample_take(const Call *call);
// After it: if the driver has accepted it, saves the copy and counts the launch. Returns its
// stratum, or NULL if it has none.
Stratum *sample_finish(const Call *call, Sample *sample, bool is_launched);

#endif
