#include "passes/pass.h"

static void run_widen(PassRun *run) {
    pass_declined(run, run->function, "this pass is not built yet");
}

const Pass pass_widen = {.name = "widen", .summary = "not built yet", .run = run_widen};
