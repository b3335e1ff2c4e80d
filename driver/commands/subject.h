// What verify, bench and tune share: a launch file with its source, and the device to run it on.
#ifndef CLOPT_DRIVER_COMMANDS_SUBJECT_H
#define CLOPT_DRIVER_COMMANDS_SUBJECT_H

#include "backend/device/trial.h"
#include "driver/commands/job.h"

typedef struct Subject {
    Launch *launch;         // bound to the kernel's signature
    RewriteRequest request; // the command line's, with the launch's options
    KernelFile file;        // the source as it is
} Subject;

// Unless `must_parse`, a source that clopt cannot read will do if the launch gives every type.
Subject *subject_load(Job *job, const char *path, bool must_parse);
// The subject's source as a file of `cx`.
Source *subject_source(Context *cx, const Subject *subject);

// What stands in the way of verifying anything against this original, or NULL.
const char *subject_doubt(Context *cx, const Subject *subject, const Baseline *baseline);

// "1.25 ms", "48.1 us".
const char *seconds_spell(Context *cx, double seconds);

#endif
