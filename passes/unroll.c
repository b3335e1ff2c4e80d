#include "passes/pass.h"

static void run_unroll(PassRun *run) {
    pass_declined(run, run->function, "this pass is not built yet");
}

const Pass pass_unroll = {.name = "unroll", .summary = "not built yet", .run = run_unroll};
