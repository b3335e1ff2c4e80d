#include "passes/pass.h"

static void run_pad(PassRun *run) {
    pass_declined(run, run->function, "this pass is not built yet");
}

const Pass pass_pad = {.name = "pad", .summary = "not built yet", .run = run_pad};
