// Where the outputs go, and combinations of options that make no sense or would destroy a file.
#ifndef CLOPT_DRIVER_CLI_USAGE_H
#define CLOPT_DRIVER_CLI_USAGE_H

#include "driver/cli/job.h"

// These fail with STATUS_BAD_USAGE. The first is for every command.
void usage_check_outputs(Job *job);
// Fails if that has found the file among the outputs. `use` is such as "a header".
void usage_check_input(Job *job, const char *path, const char *use);
// The same for the data files of a launch.
void usage_check_launch(Job *job, const Launch *launch);
void usage_check_rewrite(Job *job);

// The file that the rewrite of `input` goes to; NULL for standard output.
const char *usage_destination(Context *cx, const Invocation *invocation, const char *input);
// The file that -MD writes beside that one; NULL if none.
const char *usage_depfile(Context *cx, const Invocation *invocation, const char *input);
// The file of --emit-launch for the first launch, then NAME.2.json, and so on; NULL if none.
const char *usage_new_launch(Context *cx, const Invocation *invocation, size_t index);

#endif
