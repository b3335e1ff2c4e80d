#include "passes/pass.h"

static void run_fold(PassRun *run) {
    pass_declined(run, run->function, "this pass is not built yet");
}

const Pass pass_fold = {.name = "fold", .summary = "not built yet", .run = run_fold};
