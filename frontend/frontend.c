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
}

void frontend_translate(Context *cx, const BuildOptions *options, Source *source) {
    frontend_parse(cx, options, source);
    sema_unit(cx);
}
