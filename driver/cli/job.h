// One run of the program, and what its commands share. Only the code in this folder prints.
#ifndef CLOPT_DRIVER_CLI_JOB_H
#define CLOPT_DRIVER_CLI_JOB_H

#include "backend/report/report.h"
#include "driver/cli/outputs.h"
#include "driver/options/invocation.h"
#include "driver/run/launch/launch.h"
#include "frontend/support/map.h"

typedef enum ExitStatus {
    STATUS_DONE = 0,
    STATUS_BAD_INPUT = 1,
    STATUS_BAD_USAGE = 2,
    STATUS_DIFFERENT = 3,
    STATUS_DEVICE = 4,
    STATUS_INCONCLUSIVE = 5,
} ExitStatus;

// A command ends by returning or by failing in `cx`. A failure means STATUS_BAD_INPUT unless
// `status` was set first. Files are written only if it returns with STATUS_DONE,
// STATUS_DIFFERENT or STATUS_INCONCLUSIVE.
typedef struct Job {
    Context *cx;       // lasts the whole run; its diagnostics are printed at the end
    OptionScope scope; // of the command
    Invocation invocation;
    const Launch *launch; // of --launch, or NULL
    ExitStatus status;
    bool is_partial; // some inputs failed, and the outputs of the others are to be written
    Report report;   // for --report and --html
    Outputs outputs;
    Map output_uses;     // what each file that will be written is for, by its absolute name
    const char *summary; // printed once the files are written, unless -q was given
} Job;

_Noreturn void job_fail(Job *job, ExitStatus status, const char *format, ...) PRINTF_LIKE(3);

// Runs `body` in a fresh context, prints that context's diagnostics and destroys it. If the body
// fails, the result is false and the job's status is STATUS_BAD_INPUT, unless it has another.
bool job_in_context(Job *job, void (*body)(Context *cx, void *data), void *data);
// The same, silently and with no effect on the status. Returns NULL, or the body's error.
const char *job_attempt(Job *job, void (*body)(Context *cx, void *data), void *data);
// Why the last context_try() failed.
const char *failure_message(const Context *cx);
// Prints the diagnostics that `cx` holds so far, and forgets them.
void job_print_diagnostics(const Job *job, Context *cx);

// Reads the file of --launch into the request. Its source is the operand, if there is none.
void job_take_launch(Job *job);
// Makes the request one for the device of --device, if that was given. It loads the driver.
void job_take_device(Job *job);
// Warns if the only input, which `cx` has translated, lacks the kernel of --launch.
void job_check_launch(const Job *job, Context *cx);

// Reads an operand; "-" is standard input.
Source *job_read(Context *cx, const char *path);
// Stages a file, which takes its place when the command has succeeded. "-" is standard output.
void job_write(Job *job, const char *path, const Text *text);
// Stages the launch file that runs a rewrite made in `cx`, where `launch` ran the original.
// `result` is the file that the rewrite goes to, or NULL for a stream.
void job_write_launch(Job *job, Context *cx, const char *path, const Launch *launch,
                      const BuildOptions *options, const Rewrite *rewrite, const char *result);

// Adds remarks located in `cx` to the report.
void job_add_remarks(Job *job, Context *cx, const Remarks *remarks);
// Adds a rewrite made in `cx` to the report, stages its --emit-header, and prints its launch rules
// and, with --explain, its remarks on standard error.
void job_add_rewrite(Job *job, Context *cx, const Rewrite *rewrite);

// Appends "file:line:column: status: message [pass]".
void remark_render(Context *cx, const Remark *remark, bool color, Text *out);

// Whether to colour what goes to this file descriptor.
bool job_uses_color(const Job *job, int descriptor);

#endif
