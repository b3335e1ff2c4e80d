// A string that cannot be read stays as it is, with a warning, since a host may fill in its blanks
// or put other code before it. The file fails only if all of its kernels do.
#include "driver/source/source.h"
#include "frontend/frontend.h"
#include "frontend/preprocess/history.h"
#include "frontend/sema/form.h"

typedef struct Embedding {
    const RewriteRequest *request;
    const Source *file;
    const RawString *string;
    Source *code;
    Rewrite part;
    const History *history; // of the string, once it has been rewritten
} Embedding;

typedef struct Trial {
    const BuildOptions *options;
    Source *file;
    bool has_kernel;
} Trial;

static void try_as_opencl(Context *cx, void *data) {
    Trial *trial = data;
    frontend_parse(cx, trial->options, trial->file);
    FOR_EACH_CHILD (child, cx->unit)
        trial->has_kernel |= child->kind == NODE_FUNCTION && (node_has_keyword(child, "kernel") ||
                                                              node_has_keyword(child, "__kernel"));
}

// A file may serve both languages, by opening its string under `#ifndef __OPENCL_VERSION__`.
RawStrings rewrite_strings_of(Context *cx, const RewriteRequest *request, Source *file) {
    const RawStrings strings = raw_strings_find(cx, file);
    const size_t diagnostics = cx->diagnostics.count;
    Trial trial = {&request->options, file, false};
    if (strings.count)
        context_nest(cx, try_as_opencl, &trial);
    cx->diagnostics.count = diagnostics;
    return trial.has_kernel ? (RawStrings){0} : strings;
}

static void rewrite_string(Context *cx, void *data) {
    Embedding *embedding = data;
    embedding->part = source_rewrite_code(cx, embedding->request, embedding->code);
    embedding->history = cx->tokens->history;
    if (strstr(text_string(&embedding->part.text), embedding->string->closing))
        context_fail(cx, embedding->code->base,
                     "the rewrite holds %s, which would end this string; give it another delimiter",
                     embedding->string->closing);
}

// Appends the file's text from `*copied` to the end of the string, with `code` in the string.
static void splice(Context *cx, const Embedding *embedding, const Text *code, uint32_t *copied,
                   Text *out) {
    const RawString *string = embedding->string;
    if (strcmp(text_string(code), embedding->code->bytes) == 0)
        return;
    text_append(cx, out, embedding->file->bytes + *copied, string->parts.items[0].begin - *copied);
    raw_string_append(cx, embedding->file, string, text_string(code), out);
    *copied = VECTOR_LAST(&string->parts).end;
}

static void append_rest(Context *cx, const Source *file, uint32_t copied, Text *out) {
    text_append(cx, out, file->bytes + copied, file->length - copied);
}

static void add_part(Context *cx, const Embedding *embedding, uint32_t *copied, Rewrite *whole) {
    const Rewrite *part = &embedding->part;
    FOR_EACH (stage, &part->stages) {
        Stage in_file = {.step = stage->step};
        uint32_t reached = *copied;
        text_append(cx, &in_file.text, text_string(&whole->text), whole->text.length);
        splice(cx, embedding, &stage->text, &reached, &in_file.text);
        append_rest(cx, embedding->file, reached, &in_file.text);
        VECTOR_PUSH(cx, &whole->stages, in_file);
    }
    splice(cx, embedding, &part->text, copied, &whole->text);
    FOR_EACH (remark, &part->remarks)
        VECTOR_PUSH(cx, &whole->remarks, *remark);
    FOR_EACH (rule, &part->rules)
        VECTOR_PUSH(cx, &whole->rules, *rule);
    FOR_EACH (step, &part->steps)
        VECTOR_PUSH(cx, &whole->steps, *step);
    FOR_EACH (header, &embedding->history->header_list)
        VECTOR_PUSH(cx, &cx->tokens->history->header_list, *header);
}

static void soften_errors(Context *cx, size_t first) {
    for (size_t i = first; i < cx->diagnostics.count; i++) {
        Diagnostic *diagnostic = &cx->diagnostics.items[i];
        if (diagnostic->severity == SEVERITY_ERROR)
            *diagnostic = (Diagnostic){
                SEVERITY_WARNING, diagnostic->location,
                string_format(cx, "this string stays as it is: %s", diagnostic->message)};
    }
}

Rewrite source_rewrite_strings(Context *cx, const RewriteRequest *request, Source *file,
                               const RawStrings *strings) {
    // The file is not translated, but a depfile needs to know what was read for it.
    cx->tokens = NEW(cx, TokenStream);
    *cx->tokens = (TokenStream){.main = file, .history = NEW(cx, History)};
    Rewrite whole = {.source = file, .target = request->settings.target};
    const size_t diagnostics = cx->diagnostics.count;
    size_t tried = 0, done = 0;
    uint32_t copied = 0;
    FOR_EACH (string, strings) {
        Embedding embedding = {request, file, string, .code = raw_string_source(cx, file, string)};
        if (!raw_string_may_hold_kernel(embedding.code))
            continue;
        tried++;
        if (context_nest(cx, rewrite_string, &embedding)) {
            add_part(cx, &embedding, &copied, &whole);
            done++;
        }
    }
    if (tried && !done)
        context_unwind(cx);
    if (!tried)
        context_report(cx, SEVERITY_WARNING, 0,
                       "%s is C++, and none of its raw strings holds a kernel", file->path);
    soften_errors(cx, diagnostics);
    append_rest(cx, file, copied, &whole.text);
    return whole;
}
