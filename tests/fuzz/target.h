// What the libFuzzer targets share. Refusing an input is fine; a sanitizer's report, a hang and a
// diagnostic that cannot be shown are findings.
#ifndef CLOPT_TESTS_FUZZ_TARGET_H
#define CLOPT_TESTS_FUZZ_TARGET_H

#include <stdlib.h>
#include <string.h>

#include "frontend/support/source.h"

// Each target defines this.
static void fuzz(Context *cx, Source *source);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

// Headers come from the scratch folder alone.
static inline bool names_other_folder(const Source *source) {
    for (const char *at = source->bytes; at < source->bytes + source->length; at++)
        if (at[0] && strchr("\"<.", at[0]) && at[1] == '/')
            return true;
    return false;
}

typedef struct Input {
    const uint8_t *bytes;
    size_t length;
} Input;

static void run_input(Context *cx, void *data) {
    const Input *input = data;
    fuzz(cx, source_add(cx, "input", (const char *)input->bytes, input->length));
}

static void render_diagnostics(Context *cx, void *data) {
    FOR_EACH (diagnostic, &cx->diagnostics)
        diagnostic_render(cx, diagnostic, false, data);
}

// NOLINTNEXTLINE(misc-definitions-in-headers): each target is a program of its own
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Context *cx = context_create();
    bool is_accepted = context_try(cx, run_input, &(Input){bytes, length});
    Text messages = {0};
    if (!context_try(cx, render_diagnostics, &messages) || (!is_accepted && messages.length == 0))
        abort();
    context_destroy(cx);
    return 0;
}

#endif
