#include "frontend/frontend.h"

#include "frontend/preprocess/preprocess.h"
#include "frontend/sema/sema.h"
#include "frontend/syntax/parse.h"

// A rewrite holds two translations, of its input and of its output, and must stay within 1 GiB.
enum { MAX_TRANSLATION_BYTES = 480 << 20 };

void frontend_parse(Context *cx, const BuildOptions *options, Source *source) {
    cx->options = options;
    cx->limit = cx->allocated + MAX_TRANSLATION_BYTES;
    preprocess(cx, source);
    parse_unit(cx);
    if (parse_awaits_types(cx))
        sema_unit(cx);
}

// For -w and -Werror, of which the first wins.
static void settle_warnings(Context *cx, size_t first) {
    if (cx->options->no_warnings)
        cx->diagnostics.count = first;
    bool has_failed = false;
    for (size_t i = first; cx->options->warnings_are_errors && i < cx->diagnostics.count; i++) {
        Diagnostic *diagnostic = &cx->diagnostics.items[i];
        if (diagnostic->severity == SEVERITY_WARNING) {
            diagnostic->severity = SEVERITY_ERROR;
            has_failed = true;
        }
    }
    if (has_failed)
        context_unwind(cx);
}

void frontend_translate(Context *cx, const BuildOptions *options, Source *source) {
    const size_t earlier_diagnostics = cx->diagnostics.count;
    frontend_parse(cx, options, source);
    if (!cx->sema)
        sema_unit(cx);
    settle_warnings(cx, earlier_diagnostics);
}
