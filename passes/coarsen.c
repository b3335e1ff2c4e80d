#include "passes/pass.h"

static void run_coarsen(PassRun *run) {
    pass_declined(run, run->function, "this pass is not built yet");
}

const Pass pass_coarsen = {.name = "coarsen", .summary = "not built yet", .run = run_coarsen};
