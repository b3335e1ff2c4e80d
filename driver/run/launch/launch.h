// Launch files: which kernel to run, at what sizes and on what data.
#ifndef CLOPT_DRIVER_RUN_LAUNCH_LAUNCH_H
#define CLOPT_DRIVER_RUN_LAUNCH_LAUNCH_H

#include "backend/json_text.h"
#include "frontend/options.h"
#include "frontend/support/source.h"
#include "passes/framework/launch_rule.h"
#include "passes/framework/settings.h"

typedef struct Argument Argument;

typedef struct Launch {
    const char *path;   // of the launch file
    const char *source; // this and the paths in `options` lead from the current folder
    const char *kernel;
    BuildOptions options;
    NdRange range;
    double tolerance;
    double weight; // of this launch among those that are tuned together
    VECTOR(Argument *) arguments;
    size_t steps; // launches in the sequence: 1 unless a scalar has "values"
    Location source_at, kernel_at, arguments_at;
} Launch;

// Both fail with a located error that names the argument at fault.
Launch *launch_read(Context *cx, const char *path);
Launch *launch_parse(Context *cx, const Source *source);

LaunchHint launch_hint(Context *cx, const Launch *launch);
// NULL if there is none of that name.
Argument *launch_argument(const Launch *launch, const char *name);
int64_t launch_items(const Launch *launch);

// The launch of a rewritten file that does the same work. It keeps the original kernel where no
// rule fits the sizes; then `*obstacle` says why, and is otherwise NULL. Fails if the rule that
// does not fit has replaced the original. The target chooses the size of a batch's one group.
Launch *launch_apply(Context *cx, const Launch *launch, const LaunchRules *rules,
                     const Target *target, const char **obstacle);

// For a launch that was written before an earlier run replaced its kernel: the one that follows the
// rule which that run stated.
const Launch *launch_catch_up(Context *cx, const Launch *launch, const LaunchRules *rules);

// Whether launch_apply() would meet no obstacle.
bool launch_fits(Context *cx, const Launch *launch, const LaunchRules *rules);

// The text of a launch file that will be saved as `path` and runs the kernel file `source`, built
// with `options`.
Text launch_spell(Context *cx, const Launch *launch, const BuildOptions *options,
                  const char *source, const char *path);
// Only its first members, up to the sizes.
json_t *launch_head(Context *cx, const char *source, const char *kernel,
                    const BuildOptions *options, const char *path);

#endif
