#include "passes/pass.h"

static void run_serialize(PassRun *run) {
    pass_declined(run, run->function, "this pass is not built yet");
}

const Pass pass_serialize = {.name = "serialize", .summary = "not built yet", .run = run_serialize};
