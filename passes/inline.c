#include "passes/pass.h"

static void run_inline(PassRun *run) {
    pass_declined(run, run->function, "this pass is not built yet");
}

const Pass pass_inline = {.name = "inline", .summary = "not built yet", .run = run_inline};
