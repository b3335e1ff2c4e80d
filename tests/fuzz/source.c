// Fuzzes the preprocessor and the parser, and with what they accept, -E, -O1 and --bundle.
#include "backend/preprocessed.h"
#include "driver/rewrite.h"
#include "tests/fuzz/target.h"

static void fuzz(Context *cx, Source *source) {
    if (names_other_folder(source))
        return;
    RewriteRequest *request = NEW(cx, RewriteRequest);
    options_take_string(cx, &request->options, "-DN=4 -DSCALE=0.5f -DTILE=16 -UWIDE", 0);
    request->options.standard = source->length % 2 ? 200 : 120;
    request->settings.target = target_find("gpu");
    request->pretty = source->length % 3 == 0;
    request->bundle = true;
    pipeline_parse(cx, &request->steps, "O1", 0);
    rewrite_source(cx, request, source);
    preprocessed_text(cx);
}
