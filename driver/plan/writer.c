// For each source with a winner there are five files, named after its file in the capture.
#include "driver/plan/writer.h"

#include <string.h>

#include "backend/diff/diff.h"
#include "backend/host/header.h"
#include "backend/report/rule_json.h"
#include "driver/options/script.h"
#include "driver/plan/rounds.h"
#include "driver/session/folder.h"
#include "driver/session/inspection.h"
#include "driver/session/proposal.h"
#include "frontend/support/name.h"

typedef struct Writer {
    Job *job;
    const Captured *captured;
    const char *folder;
    const CapturedKernel *first; // of the source at hand, with a winner
    const char *stem;
    json_t *sources;
} Writer;

// Returns the file's name, for the index.
static const char *stage(Context *cx, const Writer *writer, const char *ending, Text text) {
    const char *name = string_format(cx, "%s%s", writer->stem, ending);
    job_write(writer->job, folder_path(cx, writer->folder, name), &text);
    return utf8_string(cx, name);
}

static bool is_winner_here(const Writer *writer, const CapturedKernel *kernel) {
    return !kernel->note && strcmp(kernel->source, writer->first->source) == 0;
}

static Text script_of(Context *cx, const Writer *writer, const RewriteRequest *request) {
    Text text = {0};
    text_printf(cx, &text, "# Tuned on %s\n", writer->first->tuned_on);
    FOR_EACH (kernel, &writer->captured->kernels)
        if (is_winner_here(writer, kernel))
            text_printf(cx, &text, "# %s: %.2fx\n", kernel->name, kernel->speedup);
    text_put(cx, &text, script_spell(cx, request));
    return text;
}

static json_t *kernel_entries(Context *cx, const Writer *writer, const Rewrite *rewrite) {
    json_t *entries = json_array();
    FOR_EACH (kernel, &writer->captured->kernels) {
        if (!is_winner_here(writer, kernel))
            continue;
        const LaunchRule *rule = launch_rule_find_rest(cx, &rewrite->rules, kernel->name);
        json_t *entry = json_pack("{ss ss so}", "name", kernel->name, "passes",
                                  proposal_passes(cx, rewrite, kernel->name), "speedup",
                                  json_rounded(kernel->speedup));
        entries =
            json_append(entries, rule ? json_put(entry, "rule", rule_to_json(cx, rule)) : entry);
    }
    return entries;
}

static void write_source(Context *cx, void *data) {
    Writer *writer = data;
    const CapturedKernel *first = writer->first;
    const RewriteRequest request = rounds_request(cx, writer->captured, first->source);
    Source *source = source_read(cx, folder_path(cx, writer->captured->folder, first->source));
    const Rewrite rewrite = rewrite_source(cx, &request, source);
    job_add_rewrite(writer->job, cx, &rewrite);

    Text original = {0}, diff = {0};
    text_append(cx, &original, source->bytes, source->length);
    diff_append(cx, first->source, &original, &rewrite.text, false, &diff);
    const Text header = launch_header(cx, &rewrite.rules, rewrite.target);
    writer->sources = json_append(
        writer->sources,
        json_pack("{ss ss ss ss ss ss ss so}", "device", first->tuned_on, "options", first->options,
                  "original", stage(cx, writer, ".original.cl", original), "rewritten",
                  stage(cx, writer, ".cl", rewrite.text), "script",
                  stage(cx, writer, ".clopt", script_of(cx, writer, &request)), "diff",
                  stage(cx, writer, ".diff", diff), "header",
                  stage(cx, writer, "_launch.h", header), "kernels",
                  kernel_entries(cx, writer, &rewrite)));
}

Strings plan_write(Job *job, const Captured *captured, const char *folder) {
    Context *cx = job->cx;
    Writer writer = {job, captured, folder, .sources = json_array()};
    Strings stems = {0};
    Map written = {0};
    FOR_EACH (kernel, &captured->kernels) {
        if (kernel->note || !map_add(cx, &written, name_of(cx, kernel->source)))
            continue;
        const char *dot = strrchr(kernel->source, '.');
        writer.first = kernel;
        writer.stem =
            dot ? string_copy(cx, kernel->source, (size_t)(dot - kernel->source)) : kernel->source;
        VECTOR_PUSH(cx, &stems, writer.stem);
        if (!job_in_context(job, write_source, &writer)) {
            json_decref(writer.sources);
            context_unwind(cx);
        }
    }
    const double tolerance = request_tolerance(&job->invocation.request);
    const Text index = json_text(
        cx, json_pack("{si so* so}", "format", plan_kind.format, "tolerance",
                      tolerance > 0 ? json_real(tolerance) : NULL, "sources", writer.sources));
    job->outputs.folder = folder;
    job_write(job, folder_path(cx, folder, plan_kind.index), &index);
    return stems;
}
