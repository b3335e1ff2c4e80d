#include "passes/pass.h"

static void run_stage(PassRun *run) {
    pass_declined(run, run->function, "this pass is not built yet");
}

const Pass pass_stage = {.name = "stage", .summary = "not built yet", .run = run_stage};
