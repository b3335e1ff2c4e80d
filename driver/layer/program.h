// Notes on the program's cl_program objects.
#ifndef CLOPT_DRIVER_LAYER_PROGRAM_H
#define CLOPT_DRIVER_LAYER_PROGRAM_H

#include <pthread.h>

#include "driver/layer/layer.h"
#include "driver/layer/registry.h"

typedef struct Routine Routine;
typedef struct Substitute Substitute;

// What a program was built from, for one device.
typedef struct Build {
    struct Build *next;
    cl_device_id device;
    uint32_t source; // clopt's number for it
    char *options;
} Build;

typedef struct Program {
    Entry entry;
    cl_program handle;
    cl_context context;
    const char *obstacle;   // why it has no text, or NULL
    atomic_uint references; // the host's, and one for each kernel
    pthread_mutex_t lock;   // for the lists
    Build *builds;          // the newest first
    Routine *routines;
    Substitute *substitutes;
} Program;

// NULL for a program that the layer does not follow.
Program *program_find(cl_program handle);
void program_release(Program *program);

// With the lock held. NULL if clopt cannot be reached.
const Build *program_build_for(Program *program, cl_device_id device);

#endif
