// Fuzzes the index of a plan, with its launch rules.
#include "driver/session/plan.h"
#include "tests/fuzz/folder.h"

static void fuzz(Context *cx, Source *source) {
    save_as_index(source, &plan_kind);
    plan_read(cx, ".");
}
