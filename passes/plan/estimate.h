// How long a launch takes: a roofline with a roof for each resource that can run out.
#ifndef CLOPT_PASSES_PLAN_ESTIMATE_H
#define CLOPT_PASSES_PLAN_ESTIMATE_H

#include <stdbool.h>

#include "passes/framework/target.h"

// What a planned kernel asks of the device.
typedef struct Demand {
    double groups, group_items; // that work

    // Of one work-item. On a GPU its wave does each of these together.
    double instructions;
    double transactions;   // lines of the cache, and turns of the local memory's banks
    double partial_stores; // sectors of which a wave writes only a part
    double round_trips;    // to global memory, each waiting for the one before
    double barriers;
    double registers;
    double further_registers; // that a compiler takes only now and then

    double local_bytes;  // of a group
    double memory_bytes; // of the launch
    double atomics;      // of the launch, on global memory

    // Under the host's launch: how many groups that has, else 0; and how many of the spare ones
    // start among those that work. The other spare ones start after them.
    double host_groups, spare_between;
} Demand;

typedef enum Bound {
    BOUND_BANDWIDTH,
    BOUND_TRANSACTIONS,
    BOUND_INSTRUCTIONS,
    BOUND_LATENCY,
    BOUND_GROUPS,
    BOUND_ATOMICS,
    BOUND_COUNT,
} Bound;

typedef struct Estimate {
    double nanoseconds;
    Bound bound;      // the lowest roof
    double occupancy; // the share of the device's work-items that are resident
} Estimate;

Estimate estimate_of(const Target *target, const Demand *demand);

// The most work-items that a group may have if each takes so many registers: a power of two.
int estimate_group_limit(const Target *target, double registers);

// "memory bandwidth".
const char *bound_name(Bound bound);

#endif
