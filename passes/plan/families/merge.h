// A way of merging work-items, and what the merged kernel asks of the device.
#ifndef CLOPT_PASSES_PLAN_FAMILIES_MERGE_H
#define CLOPT_PASSES_PLAN_FAMILIES_MERGE_H

#include "passes/plan/estimate.h"
#include "passes/plan/profile.h"

// Factors of 1 merge nothing.
typedef struct Merge {
    int64_t lanes, copies_x, copies_y;
    bool is_strided; // the copies lie as far apart as can be, and share no neighbours
    bool serializes; // the copies are the whole group
    bool packs;      // afterwards, what one work-item accesses side by side becomes a vector
    int64_t group[GROUP_DIMENSIONS]; // of the merged launch
} Merge;

Merge merge_none(const Profile *profile);
int64_t merge_factor(const Merge *merge);

// Without `relaunches`, the work-items that were merged away start and do nothing.
Demand merge_demand(const Target *target, const Profile *profile, const Merge *merge,
                    bool relaunches);

// The parts for one work-item, which merge_demand() completes.
Demand merge_demand_on_gpu(const Target *target, const Profile *profile, const Merge *merge);
Demand merge_demand_on_cpu(const Target *target, const Profile *profile, const Merge *merge);

// How many rows of the stream a merged work-item accesses.
double merge_rows(const Merge *merge, const Stream *stream);

#endif
