// What the cost model knows about a kernel. These are estimates: they guide choices, and the passes
// find their own proofs.
#ifndef CLOPT_PASSES_PLAN_FEATURES_H
#define CLOPT_PASSES_PLAN_FEATURES_H

#include "passes/analysis/group.h"

enum { ALONG_X = 1 << 0, ALONG_Y = 1 << 1 }; // bits of a set of dimensions

// Accesses of one work-item, counted as often as they run.
typedef struct Traffic {
    double contiguous; // the neighbour along x takes the next element
    double broadcast;  // it takes the same one
    double scattered;
    double transposed;     // of the scattered: the neighbour along y takes the next element
    double common_to_rows; // differ along x, but the neighbour along y takes the same element
} Traffic;

typedef struct Features {
    GroupShape group;
    int64_t global[GROUP_DIMENSIONS]; // from a launch file; else 0
    unsigned dimensions;              // a bit for each in which it asks for an id
    bool observes_group, has_barrier, has_atomics, has_divergent_loop;
    bool has_own_bound; // a counted loop whose end differs between work-items
    bool reads_images, writes_images;
    bool has_branches; // an `if` or a loop
    Traffic global_memory, local_memory;
    int element_bytes; // of the narrowest contiguous access
    int element_lanes; // of the widest: more than 1 if the kernel already uses vectors
    bool overlaps_along_x, overlaps_along_y; // neighbours read some of the same elements
    double operations;                       // tree nodes run
    // Of those, what has no vector form: images, atomics, inexact built-ins, loops whose trips
    // differ between neighbours.
    double serial_operations;
    double masked_loads;   // branches on loaded data that guard further loads
    int64_t private_bytes; // in arrays
} Features;

Features features_of(Context *cx, const Settings *settings, const Node *kernel);

#endif
