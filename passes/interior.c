#include "passes/pass.h"

static void run_interior(PassRun *run) {
    pass_declined(run, run->function, "this pass is not built yet");
}

const Pass pass_interior = {.name = "interior", .summary = "not built yet", .run = run_interior};
