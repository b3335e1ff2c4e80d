// What verify, bench and tune share: a launch file with its source, and the device to run it on.
#ifndef CLOPT_DRIVER_CLI_TESTBED_H
#define CLOPT_DRIVER_CLI_TESTBED_H

#include "driver/cli/job.h"
#include "driver/run/device/trial.h"

typedef struct Testbed {
    Launch *launch;         // bound to the kernel's signature
    RewriteRequest request; // the command line's, with the launch's options
    KernelFile file;        // the source as it is
} Testbed;

// Unless `must_parse`, a source that clopt cannot read will do if the launch gives every type.
Testbed *testbed_load(Job *job, const char *path, bool must_parse);
// The testbed's source as a file of `cx`.
Source *testbed_source(Context *cx, const Testbed *testbed);

// What stands in the way of verifying anything against this original, or NULL.
const char *testbed_doubt(Context *cx, const Testbed *testbed, const Baseline *baseline);

// Says at once that a launch is taking long.
void testbed_announce_wait(Job *job, const char *label);

// "1.25 ms", "48.1 us".
const char *seconds_spell(Context *cx, double seconds);

#endif
