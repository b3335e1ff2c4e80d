// A kernel that is ready to run on a workspace: checking it against the original, and timing it.
#ifndef CLOPT_DRIVER_RUN_DEVICE_TRIAL_H
#define CLOPT_DRIVER_RUN_DEVICE_TRIAL_H

#include "driver/run/device/build.h"
#include "driver/run/device/workspace.h"

typedef struct Trial {
    const char *label;
    Workspace *workspace;
    const Launch *launch;
    cl_kernel kernel;
} Trial;

// Builds the kernel and sets its arguments. Those that are named like a buffer or image of the
// workspace get that one; the launch supplies the rest.
Trial trial_create(Context *cx, Workspace *workspace, const KernelFile *file, const Launch *launch);

// One launch, or the whole sequence, on whatever the memory holds. Returns the seconds it took:
// by the device's events for one launch, by the host's clock where the workspace is for a sequence.
// Fails, and leaves the device stuck, if it outlasts the device's timeout.
double trial_run(Context *cx, const Trial *trial);

typedef struct Baseline {
    const char *doubt; // why agreeing with it would show nothing, as in "wrote nothing"; or NULL
    double seconds;    // of its first run
} Baseline;

// Runs the original, and keeps its results as the expected ones. Fails if it writes out of bounds.
Baseline trial_record(Context *cx, const Trial *original);

typedef struct Checked {
    Strings differences; // a sentence for each way in which the results differ
    double seconds;
} Checked;

// Runs on the same inputs as the original did. Buffers in which that differs from itself are left
// out.
Checked trial_check(Context *cx, const Trial *trial);

typedef struct TimingPlan {
    size_t least_runs, most_runs;
    double seconds;         // of the host's time, after which no further run begins
    double warm_up_seconds; // the part of that for runs that do not count
} TimingPlan;

typedef struct Timing {
    double median, lower, upper; // in seconds; half of the runs lie between the last two
    size_t runs;
} Timing;

// Times the trials in turns, so that whatever slows the device slows them alike. All must have run
// before, and the inputs are restored ahead of each run.
Timing *trial_time(Context *cx, const Trial *trials, size_t count, TimingPlan plan);

// Half the distance between the quartiles, as a part of the median.
double timing_spread(const Timing *timing);
// Whether the difference between the two is within what their runs scatter.
bool timing_is_tie(const Timing *left, const Timing *right);

#endif
