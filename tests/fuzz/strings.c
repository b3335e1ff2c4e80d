// Fuzzes C++ files with kernels in raw strings. With no pass, a file must come back as it was.
#include "driver/source/source.h"
#include "tests/fuzz/target.h"

static void fuzz(Context *cx, Source *source) {
    const RawStrings strings = raw_strings_find(cx, source);
    if (!strings.count || names_other_folder(source))
        return;
    const bool has_passes = source->length % 2;
    RewriteRequest *request = NEW(cx, RewriteRequest);
    options_take_string(cx, &request->options, "-DN=4", 0);
    request->settings.target = target_find("gpu");
    pipeline_parse(cx, &request->steps, has_passes ? "O1" : "O0", 0);
    const Text text = source_rewrite_strings(cx, request, source, &strings).text;
    if (!has_passes && (text.length != source->length ||
                        memcmp(text_string(&text), source->bytes, text.length) != 0))
        abort();
}
