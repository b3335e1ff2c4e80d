#include "passes/pass.h"

static void run_promote(PassRun *run) {
    pass_declined(run, run->function, "this pass is not built yet");
}

const Pass pass_promote = {.name = "promote", .summary = "not built yet", .run = run_promote};
