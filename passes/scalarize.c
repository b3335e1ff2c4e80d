#include "passes/pass.h"

static void run_scalarize(PassRun *run) {
    pass_declined(run, run->function, "this pass is not built yet");
}

const Pass pass_scalarize = {.name = "scalarize", .summary = "not built yet", .run = run_scalarize};
