// Combinations of options that make no sense, or would destroy a file.
#ifndef CLOPT_DRIVER_COMMANDS_USAGE_H
#define CLOPT_DRIVER_COMMANDS_USAGE_H

#include "driver/commands/job.h"

// Both fail with STATUS_BAD_USAGE. The first is for every command.
void usage_check_outputs(Job *job);
void usage_check_rewrite(Job *job);

// The file that the rewrite of `input` goes to; NULL for standard output.
const char *usage_destination(Context *cx, const Invocation *invocation, const char *input);

#endif
