// Fuzzes the index of a capture.
#include "driver/plan/captured.h"
#include "tests/fuzz/folder.h"

static void fuzz(Context *cx, Source *source) {
    save_as_index(source, &capture_kind);
    captured_read(cx, ".");
}
