// What `clopt tune` is asked: the kernels of one source, each with the launches that it must pass.
#ifndef CLOPT_DRIVER_TUNE_PROBLEM_H
#define CLOPT_DRIVER_TUNE_PROBLEM_H

#include "driver/cli/testbed.h"

typedef struct TunedKernel {
    const char *name;
    VECTOR(Testbed *) testbeds;
} TunedKernel;

typedef struct Problem {
    Job *job;
    VECTOR(Testbed *) testbeds; // in the order of the command line
    VECTOR(TunedKernel) kernels;
    // Without steps, and with no hints but the sizes, so that a script can say all of it. Macros
    // that differ between the launches are kept symbolic.
    RewriteRequest request;
} Problem;

// Fails unless all launch files of the command line are for one source.
Problem problem_load(Job *job);

// What holds for all launches of a kernel. The sizes are those of the one with the most weight.
LaunchHint problem_hint(Context *cx, const TunedKernel *kernel);

// Takes the device's target, unless the user named one.
void problem_fit_device(Problem *problem, const DeviceInfo *device);

// The request with these steps; "" is none.
RewriteRequest problem_request(Context *cx, const Problem *problem, const char *pipeline);
// `cx` must be fresh.
Rewrite problem_rewrite(Context *cx, const Problem *problem, const char *pipeline);

#endif
