#include "passes/pass.h"

static void run_batch(PassRun *run) {
    pass_declined(run, run->function, "this pass is not built yet");
}

const Pass pass_batch = {.name = "batch", .summary = "not built yet", .run = run_batch};
