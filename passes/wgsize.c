#include "passes/pass.h"

static void run_wgsize(PassRun *run) {
    pass_declined(run, run->function, "this pass is not built yet");
}

const Pass pass_wgsize = {.name = "wgsize", .summary = "not built yet", .run = run_wgsize};
