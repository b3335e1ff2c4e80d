#include "passes/pass.h"

static void run_mad(PassRun *run) {
    pass_declined(run, run->function, "this pass is not built yet");
}

const Pass pass_mad = {.name = "mad", .summary = "not built yet", .run = run_mad};
