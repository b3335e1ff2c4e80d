// Copies of the memory that a launch is about to work on.
#ifndef CLOPT_DRIVER_LAYER_SNAPSHOT_H
#define CLOPT_DRIVER_LAYER_SNAPSHOT_H

#include "driver/layer/routine.h"

// Each array has an item for each argument.
typedef struct Snapshot {
    cl_uint count;
    Shape *shapes;
    cl_mem *objects; // NULL for an alias, and for what is no memory object
    void **contents; // likewise, once they have been read
    size_t size;     // of all contents
} Snapshot;

// Takes stock of the arguments, and reads nothing. The snapshot must be freed in any case.
Hindrance snapshot_survey(const Call *call, Snapshot *snapshot);
// Waits until the launch could start, and reads the contents.
bool snapshot_read(const Call *call, Snapshot *snapshot);
// Makes new objects with the same contents. They must be released in any case.
bool snapshot_clone(const Call *call, const Snapshot *snapshot, Snapshot *clone);
void snapshot_release_objects(Snapshot *clone);
void snapshot_free(Snapshot *snapshot);

#endif
