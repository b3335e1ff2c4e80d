// One run of verify or bench: the original, and the rivals that are compared with it.
#ifndef CLOPT_DRIVER_CLI_CONTEST_H
#define CLOPT_DRIVER_CLI_CONTEST_H

#include "driver/cli/testbed.h"

typedef struct Rival {
    KernelFile file;
    const Launch *launch; // for the rewrite, NULL until the device is known
    const char *error;    // why the device would not run it, or NULL
    Strings differences;
    const char *doubt; // why finding no difference shows nothing, or NULL
    Trial trial;
    const Timing *timing; // or NULL
} Rival;

typedef struct Contest {
    Job *job;
    bool is_timed;
    Testbed *testbed;
    const Target *target; // of the rewrite; NULL if the rivals were given
    VECTOR(Rival) rivals;
    Device device;
    Trial original;
    const Timing *timing; // of the original
    Rival *rival;         // the one at hand
    bool has_waited;      // and said so
} Contest;

// STATUS_DONE if it was shown to give the same results.
ExitStatus rival_status(const Rival *rival);
// The gravest of the rivals'.
ExitStatus contest_status(const Contest *contest);

void contest_print_text(Context *cx, const Contest *contest);
void contest_print_json(Context *cx, const Contest *contest);

#endif
