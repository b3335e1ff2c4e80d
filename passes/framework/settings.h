// What the user allows and knows, besides the build options.
#ifndef CLOPT_PASSES_FRAMEWORK_SETTINGS_H
#define CLOPT_PASSES_FRAMEWORK_SETTINGS_H

#include "frontend/support/text.h"
#include "passes/framework/target.h"

typedef enum Relaunch {
    RELAUNCH_NEVER,
    RELAUNCH_ADD,     // a variant beside the original, under any rule
    RELAUNCH_DIVIDE,  // the same, under a rule that only divides the sizes
    RELAUNCH_REPLACE, // in the original's place, under such a rule
} Relaunch;

typedef struct ArgumentHint {
    const char *name;
    bool has_value; // an integer scalar that is the same in every launch of the file
    int64_t value;
    int64_t local_bytes; // of a __local pointer; else 0
} ArgumentHint;

// What a launch file says. It guides choices and proves nothing.
typedef struct LaunchHint {
    const char *kernel;
    int dimensions;
    int64_t global[3]; // 1 past `dimensions`
    int64_t local[3];  // likewise; all 0 if the driver picks
    VECTOR(ArgumentHint) arguments;
    // Of several launches: the greatest common divisor of the differences between their global
    // sizes. 0 where those do not differ.
    int64_t global_step[3];
} LaunchHint;

typedef struct Settings {
    const Target *target;
    Relaunch relaunch;
    bool assume_noalias, assume_ulp, assume_regroup, assume_aligned, assume_no_offset;
    bool assume_no_pocl; // another driver builds the output
    VECTOR(LaunchHint) hints;
} Settings;

// How to lift a decline for the sake of PoCL.
#define REMARK_UNLESS_NO_POCL "--assume no-pocl would allow it"

// Whether a kernel that needs another launch is added beside its original.
bool settings_keep_original(const Settings *settings);
// NULL if no launch file names the kernel.
const LaunchHint *settings_hint(const Settings *settings, const char *kernel);
// What a hint, which may be NULL, says of an argument; all zero if nothing.
ArgumentHint hint_argument(const LaunchHint *hint, const char *name);

#endif
