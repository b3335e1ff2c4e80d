// The commands. main.c checks the number of operands, flushes standard output, and writes --report
// and --html from the job's report.
#ifndef CLOPT_DRIVER_CLI_COMMANDS_H
#define CLOPT_DRIVER_CLI_COMMANDS_H

#include "driver/cli/job.h"

void command_rewrite(Job *job);
void command_verify(Job *job);
void command_bench(Job *job);
void command_tune(Job *job);
// `tune DIR`, which it is if an operand is a folder.
bool tune_is_for_capture(const Job *job);
void command_tune_capture(Job *job);
void command_capture(Job *job);
void command_run(Job *job);
void command_lint(Job *job);
void command_launch(Job *job);
void command_passes(Job *job);
void command_targets(Job *job);
void command_devices(Job *job);

#endif
