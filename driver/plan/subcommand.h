// Runs another command of clopt in a child, so that its failure is only a result.
#ifndef CLOPT_DRIVER_PLAN_SUBCOMMAND_H
#define CLOPT_DRIVER_PLAN_SUBCOMMAND_H

#include "driver/cli/job.h"

typedef struct Subresult {
    ExitStatus status;
    const char *error;  // NULL if it succeeded
    const char *output; // what it wrote to standard output
    const char *script; // and to --emit-script, if the invocation has that option
} Subresult;

// What the child writes to standard error is passed on only if there is a warning in it.
Subresult subcommand_run(Job *job, void (*command)(Job *job), const Invocation *invocation);

#endif
