// What the user asked for: a command line, a script's option lines or the library's option string,
// all read through one table of options.
#ifndef CLOPT_DRIVER_OPTIONS_INVOCATION_H
#define CLOPT_DRIVER_OPTIONS_INVOCATION_H

#include "driver/rewrite.h"
#include "driver/run/device/probe.h"
#include "frontend/support/map.h"

typedef enum ColorChoice { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } ColorChoice;

// Where a script's steps go among those of the command line.
typedef struct ScriptUse {
    const char *path;
    size_t step_index;
} ScriptUse;

// Strings are NULL and numbers are 0 where the option was left out.
typedef struct Invocation {
    Strings operands;

    RewriteRequest request; // with the default target and -O1 unless others were given
    bool has_pipeline, has_target;
    const char *preset;
    VECTOR(ScriptUse) scripts;
    const char *launch;

    const char *output, *output_folder;
    Map kept_paths; // from an operand to its path below `output_folder`
    bool in_place, keep_going, diff, preprocess_only, exit_code, print_pipeline;
    const char *report, *html, *emit_launch, *emit_header;
    bool depfile, phony_rules;
    const char *depfile_path;

    bool explain, quiet, help, help_all, version;
    ColorChoice color;

    const char *device, *kernel, *emit_script;
    double budget, timeout; // in seconds
    int runs, jobs;
    bool json;
    bool is_round;    // of `tune DIR`, which reports only the winner
    Strings disabled; // each may be a list with commas

    const char *plan, *json_file;
    int data_limit; // in MiB
    bool check, eager;
} Invocation;

// Where an option may stand.
typedef enum OptionScope {
    SCOPE_REWRITE = 1 << 0,
    SCOPE_VERIFY = 1 << 1,
    SCOPE_BENCH = 1 << 2,
    SCOPE_TUNE = 1 << 3,
    SCOPE_LINT = 1 << 4,
    SCOPE_LAUNCH = 1 << 5,
    SCOPE_LIST = 1 << 6,
    SCOPE_SCRIPT = 1 << 7,
    SCOPE_LIBRARY = 1 << 8,
    SCOPE_CAPTURE = 1 << 9,
    SCOPE_RUN = 1 << 10,
} OptionScope;

// Fails for a bad option, at its entry of `locations` unless that is NULL. Scripts are only noted.
void invocation_parse(Context *cx, Invocation *invocation, const Strings *words,
                      const Location *locations, OptionScope scope);
// Reads the scripts, whose options give way to the command line's, and fills in the defaults.
// Fails for a bad script.
void invocation_finish(Context *cx, Invocation *invocation);

// Makes it a request for this device: its macros, its limits and, without --target, its target.
void invocation_take_device(Context *cx, Invocation *invocation, Probe probe);

// The request, with a launch file's build options put before the user's, which thus win.
RewriteRequest invocation_request(Context *cx, const Invocation *invocation,
                                  const BuildOptions *launch_options);

#endif
