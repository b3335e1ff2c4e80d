#include "passes/pass.h"

static void run_pack(PassRun *run) {
    pass_declined(run, run->function, "this pass is not built yet");
}

const Pass pass_pack = {.name = "pack", .summary = "not built yet", .run = run_pack};
