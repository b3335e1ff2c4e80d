// The buffers and images of a launch, on a device. Each exists three times: as it starts, as the
// original kernel left it, and as the last kernel left it, so that nothing crosses the bus between
// runs.
#ifndef CLOPT_DRIVER_RUN_DEVICE_WORKSPACE_H
#define CLOPT_DRIVER_RUN_DEVICE_WORKSPACE_H

#include "driver/run/device/device.h"
#include "driver/run/launch/argument.h"

typedef struct Store {
    const Argument *argument;
    size_t bytes;
    cl_mem initial, expected, current;
    cl_mem image;       // what the kernel gets instead of `current`, or NULL
    cl_mem guarded;     // holds `current` between its guards, or NULL
    size_t guard_bytes; // on each side
    bool is_written;    // by the original
    bool is_unstable;   // two runs of the original leave it different
    double *floors;     // by field: the magnitude below which the tolerance is absolute
} Store;

typedef struct Workspace {
    Device *device;
    const Launch *launch;
    VECTOR(Store) stores;
    Context *owner; // holds the workspace and what it makes on demand
    void *scratch;
    size_t scratch_bytes;
    cl_kernel screen; // see compare.c
    cl_mem screen_flag;
} Workspace;

// The launch must be bound to its kernel's signature. The buffers are not filled yet.
Workspace *workspace_create(Context *cx, Device *device, const Launch *launch);
// What workspace_create() will take of the device's memory.
size_t workspace_bytes(const Launch *launch);
// Each seed gives other random inputs.
void workspace_fill(Context *cx, Workspace *workspace, uint64_t seed);
// NULL if the launch has no buffer or image of that name.
Store *workspace_store(const Workspace *workspace, const char *name);
// A buffer with an argument's contents, outside any workspace.
cl_mem workspace_extra_buffer(Context *cx, Workspace *workspace, const Argument *argument);

typedef enum Restore { RESTORE_ALL, RESTORE_WRITTEN } Restore;
// Puts the inputs back in place.
void workspace_restore(Context *cx, Workspace *workspace, Restore which);
// Brings `current` up to date with the images. Call it between a run and a comparison.
void workspace_collect(Context *cx, Workspace *workspace);
// Takes the current contents as the expected ones.
void workspace_keep(Context *cx, Workspace *workspace);

// Host memory that is valid until the next call.
void *workspace_scratch(Workspace *workspace, size_t bytes);

#endif
