// Notes on the program's cl_kernel objects: the arguments as they were last set.
#ifndef CLOPT_DRIVER_LAYER_KERNEL_H
#define CLOPT_DRIVER_LAYER_KERNEL_H

#include "driver/layer/program.h"

// What clSetKernelArg() was given.
typedef struct Binding {
    uint64_t serial; // new whenever the value changes; 0 while the layer does not know the value
    size_t size;
    void *value; // NULL for local memory, and perhaps for a null buffer
} Binding;

typedef struct Kernel {
    Entry entry;
    cl_kernel handle;
    Program *program;
    atomic_uint references;
    char *name;
    cl_uint count;
    Binding *bindings;
    bool has_execution_info;
    _Atomic(Routine *) routine; // of its last launch
} Kernel;

// NULL for a kernel that the layer does not follow.
Kernel *kernel_find(cl_kernel handle);
// Whether the bindings are all that a launch depends on.
bool kernel_is_known(const Kernel *kernel);

#endif
