// A capture as `tune` reads it, and what tuning makes of each kernel.
#ifndef CLOPT_DRIVER_PLAN_CAPTURED_H
#define CLOPT_DRIVER_PLAN_CAPTURED_H

#include "driver/cli/job.h"

typedef struct CapturedKernel {
    const char *name, *options, *device;
    const char *source; // the file's name in the capture, or NULL
    double seconds;     // of all its launches
    Strings launches;   // the paths of those that matter, the weightiest first

    const char *note;   // why it stays as it is; else NULL, and the rest is set
    const char *script; // the text that reproduces its winner
    const char *pipeline, *tuned_on;
    double speedup;
} CapturedKernel;

typedef struct Captured {
    const char *folder;
    double other_seconds;           // of transfers and of the host
    VECTOR(CapturedKernel) kernels; // the costliest first
} Captured;

Captured captured_read(Context *cx, const char *folder);

// The kernel's device time with the plan.
double captured_expected_seconds(const CapturedKernel *kernel);

#endif
