#include "passes/pass.h"

static void run_minmax(PassRun *run) {
    pass_declined(run, run->function, "this pass is not built yet");
}

const Pass pass_minmax = {.name = "minmax", .summary = "not built yet", .run = run_minmax};
