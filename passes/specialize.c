#include "passes/pass.h"

static void run_specialize(PassRun *run) {
    pass_declined(run, run->function, "this pass is not built yet");
}

const Pass pass_specialize = {.name = "specialize", .summary = "not built yet", .run = run_specialize};
