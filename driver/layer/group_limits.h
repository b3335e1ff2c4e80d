// Which launches the original is sure to accept. A variant may accept others too, and then the
// program would miss an error that it was due.
#ifndef CLOPT_DRIVER_LAYER_GROUP_LIMITS_H
#define CLOPT_DRIVER_LAYER_GROUP_LIMITS_H

#include "driver/layer/kernel.h"

typedef struct Limits {
    size_t required[3]; // by reqd_work_group_size; else all 0
    size_t sides[3];
    _Atomic int64_t items; // in a group
} Limits;

void limits_read(Limits *limits, const Kernel *kernel, cl_device_id device);
// Also false for ids beyond what the passes assume.
bool limits_allow(const Limits *limits, const NdRange *range);
// NVIDIA's driver states a lower limit than it keeps to, so one that it has accepted counts too.
void limits_learn(Limits *limits, const NdRange *accepted);

#endif
