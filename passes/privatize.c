#include "passes/pass.h"

static void run_privatize(PassRun *run) {
    pass_declined(run, run->function, "this pass is not built yet");
}

const Pass pass_privatize = {.name = "privatize", .summary = "not built yet", .run = run_privatize};
