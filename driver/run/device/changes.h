// Walks the values in which two copies of a buffer differ.
#ifndef CLOPT_DRIVER_RUN_DEVICE_CHANGES_H
#define CLOPT_DRIVER_RUN_DEVICE_CHANGES_H

#include "driver/run/device/workspace.h"

typedef struct Change {
    size_t offset; // in bytes
    size_t field;  // an index into the layout's
    Element lane;
    uint64_t before, after;
} Change;

typedef struct ChangeWalk {
    const Store *store;
    cl_mem before, after;
    size_t start;       // the bytes before this may be passed over
    size_t most_chunks; // to read, evenly spread; 0 for all
    // Returns whether to go on.
    bool (*visit)(const Change *change, void *data);
    void *data;
} ChangeWalk;

// Visits each value whose bits differ. Padding is no value.
void changes_walk(Context *cx, Workspace *workspace, const ChangeWalk *walk);

// Whether `after` would pass for `before`, as by lane_agrees() with the store's floor.
bool change_is_tolerated(const Change *change, const Store *store, double tolerance);

#endif
