// One kernel function of one build, on one device: what all cl_kernel objects for it share.
#ifndef CLOPT_DRIVER_LAYER_ROUTINE_H
#define CLOPT_DRIVER_LAYER_ROUTINE_H

#include "driver/layer/kernel.h"

typedef struct Variant Variant;

struct Routine {
    Routine *next;
    cl_device_id device;
    uint32_t source;
    char *name, *options;
    KernelAnswer facts;
    Message answer;              // clopt's, which holds the next two
    const Parameter *parameters; // if it is copyable
    const Lane *lanes;
    Tally *tally;
    Variant *variant;
};

// A launch that the program has asked for.
typedef struct Call {
    cl_command_queue queue;
    Kernel *kernel;
    Routine *routine;
    NdRange range;
    bool is_task;
    cl_uint wait_count;
    const cl_event *wait_list;
} Call;

// How a variant's __local arguments exceed the original's.
typedef struct Growths {
    const LocalGrowth *items;
    size_t count;
} Growths;

// NULL if clopt cannot be reached, or follows too many kernels.
Routine *routine_for(Kernel *kernel, cl_command_queue queue);
void routines_free(Program *program);

// Sends a REQUEST_VARIANT or REQUEST_SAMPLE. Both arrays have an item for each argument.
Message call_ask(const Call *call, RequestKind kind, LaunchHead head, const Shape *shapes,
                 const Bytes *values);
// Passes one of the call's arguments on to another kernel.
cl_int call_bind(const Call *call, cl_kernel kernel, cl_uint index, const Growths *growths);
// Whether the device has the local memory for another kernel, as its arguments are now.
bool call_has_room(const Call *call, cl_kernel kernel);
// Enqueues another kernel on the call's queue, after the call's events.
cl_int call_enqueue(const Call *call, cl_kernel kernel, const NdRange *range, cl_event *event);

#endif
