// A source is one unit, a unit whose headers are to be bundled first, or a C++ file with units in
// its raw strings. The last two are rewritten in nested contexts, so that their remarks point into
// the files that the user knows.
#include "driver/rewrite.h"

#include "backend/blanks.h"
#include "backend/bundle.h"
#include "driver/run/device/probe.h"
#include "driver/source/source.h"
#include "frontend/frontend.h"
#include "frontend/preprocess/history.h"

static bool runs_passes(const RewriteRequest *request) {
    FOR_EACH (step, &request->steps)
        if (step->pass || strcmp(step->preset, "O0") != 0)
            return true;
    return false;
}

const BuildOptions *rewrite_options(Context *cx, const RewriteRequest *request,
                                    const Source *source) {
    BuildOptions *options = NEW(cx, BuildOptions);
    *options = request->options;
    if (request->probe)
        options->device_macros = probe_macros(cx, request->probe, options, source);
    return options;
}

static void remark_on_header_kernels(Context *cx, const Step *step, Remarks *remarks) {
    FOR_EACH_CHILD (kernel, cx->unit) {
        if (kernel->kind != NODE_FUNCTION || !kernel->symbol->is_kernel ||
            (step->function && !name_is(kernel->name, step->function)) ||
            !(cx->tokens->tokens.items[kernel->span.last].flags & TOKEN_IN_HEADER))
            continue;
        const char *reason = "this kernel is in a header, and headers are never edited";
        VECTOR_PUSH(cx, remarks,
                    (Remark){node_location(cx, kernel), kernel->name->text,
                             step->pass ? step->pass->name : step->preset, REMARK_DECLINED,
                             remark_refusal(cx, reason, "--bundle"), .flag = "--bundle"});
    }
}

typedef struct Bundling {
    RewriteRequest request;
    Source *bundle;
    Rewrite rewrite;
} Bundling;

// The first reading has given the warnings already.
static void rewrite_bundle(Context *cx, void *data) {
    Bundling *bundling = data;
    const size_t diagnostics = cx->diagnostics.count;
    frontend_translate(cx, &bundling->request.options, bundling->bundle);
    cx->diagnostics.count = diagnostics;
    bundling->rewrite = rewrite_unit(cx, &bundling->request);
}

static Rewrite bundle_and_rewrite(Context *cx, const RewriteRequest *request) {
    Bundling *bundling = NEW(cx, Bundling);
    *bundling = (Bundling){.request = *request, .bundle = bundle_source(cx)};
    if (!runs_passes(request) && !request->pretty) {
        Rewrite rewrite = {.target = request->settings.target};
        text_append(cx, &rewrite.text, bundling->bundle->bytes, bundling->bundle->length);
        return rewrite;
    }
    BuildOptions *options = &bundling->request.options;
    *options = *cx->options;
    options->forced_includes = (Strings){0};
    FOR_EACH (header, &cx->tokens->history->header_list)
        if ((*header)->guard)
            VECTOR_PUSH(cx, &options->bundled_guards, (*header)->guard->text);
    if (!context_nest(cx, rewrite_bundle, bundling))
        context_unwind(cx);
    return bundling->rewrite;
}

Rewrite source_rewrite_code(Context *cx, const RewriteRequest *request, Source *source) {
    frontend_translate(cx, rewrite_options(cx, request, source), source);
    Rewrite rewrite = request->bundle ? bundle_and_rewrite(cx, request) : rewrite_unit(cx, request);
    rewrite.source = source;
    if (!runs_passes(request))
        return rewrite;
    if (!request->bundle)
        remark_on_header_kernels(cx, request->steps.items, &rewrite.remarks);
    rewrite.text = blanks_make_plain(cx, &rewrite.text);
    return rewrite;
}

Rewrite rewrite_source(Context *cx, const RewriteRequest *request, Source *source) {
    const RawStrings strings = rewrite_strings_of(cx, request, source);
    return strings.count ? source_rewrite_strings(cx, request, source, &strings)
                         : source_rewrite_code(cx, request, source);
}
