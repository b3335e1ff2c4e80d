// For each source with a winner there are five files, named after its file in the capture.
// They replace those of an earlier plan in the folder, and never a file of the user's.
#include "driver/plan/writer.h"

#include <string.h>
#include <unistd.h>

#include "backend/diff/diff.h"
#include "backend/host/header.h"
#include "backend/report/rule_json.h"
#include "driver/options/script.h"
#include "driver/plan/rounds.h"
#include "driver/session/folder.h"
#include "driver/session/inspection.h"
#include "driver/session/proposal.h"
#include "frontend/support/name.h"

typedef enum Part { PART_ORIGINAL, PART_REWRITTEN, PART_SCRIPT, PART_DIFF, PART_HEADER } Part;

static const struct {
    const char *key, *ending; // in the index, and of the file's name
} parts[] = {
    [PART_ORIGINAL] = {"original", ".original.cl"}, [PART_REWRITTEN] = {"rewritten", ".cl"},
    [PART_SCRIPT] = {"script", ".clopt"},           [PART_DIFF] = {"diff", ".diff"},
    [PART_HEADER] = {"header", "_launch.h"},
};

typedef struct Writer {
    Job *job;
    const Captured *captured;
    const char *folder;
    const CapturedKernel *first; // of the source at hand, with a winner
    const char *stem;
    json_t *sources;
    Map old_files, new_files; // by name
} Writer;

Strings plan_claim(Context *cx, const char *folder) {
    Strings files = {0};
    const Json *index = folder_claim(cx, folder, &plan_kind);
    if (!index)
        return files;
    FOR_EACH (source, &index_list(cx, index, "sources")->items)
        for (size_t i = 0; i < LENGTH_OF(parts); i++)
            VECTOR_PUSH(cx, &files, index_file(cx, *source, parts[i].key));
    return files;
}

static const char *name_of_part(Context *cx, const char *stem, size_t part) {
    return string_format(cx, "%s%s", stem, parts[part].ending);
}

static bool is_free(Context *cx, const Writer *writer, const char *stem) {
    for (size_t i = 0; i < LENGTH_OF(parts); i++) {
        const Name *name = name_of(cx, name_of_part(cx, stem, i));
        if (map_has(&writer->new_files, name) ||
            (!map_has(&writer->old_files, name) &&
             access(folder_path(cx, writer->folder, name->text), F_OK) == 0))
            return false;
    }
    return true;
}

// That of the source's file; or STEM.2 and so on.
static const char *choose_stem(Context *cx, Writer *writer, const char *source) {
    const char *dot = strrchr(source, '.');
    const char *own = dot ? string_copy(cx, source, (size_t)(dot - source)) : source, *stem = own;
    for (int number = 2; !is_free(cx, writer, stem); number++)
        stem = string_format(cx, "%s.%d", own, number);
    for (size_t i = 0; i < LENGTH_OF(parts); i++)
        map_add(cx, &writer->new_files, name_of(cx, name_of_part(cx, stem, i)));
    return stem;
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

    Text texts[LENGTH_OF(parts)] = {[PART_REWRITTEN] = rewrite.text,
                                    [PART_SCRIPT] = script_of(cx, writer, &request),
                                    [PART_HEADER] =
                                        launch_header(cx, &rewrite.rules, rewrite.target)};
    text_append(cx, &texts[PART_ORIGINAL], source->bytes, source->length);
    diff_append(cx, first->source, &texts[PART_ORIGINAL], &rewrite.text, false, &texts[PART_DIFF]);
    json_t *entry = json_pack("{ss ss}", "device", first->tuned_on, "options", first->options);
    for (size_t i = 0; i < LENGTH_OF(parts); i++) {
        const char *name = name_of_part(cx, writer->stem, i);
        job_write(writer->job, folder_path(cx, writer->folder, name), &texts[i]);
        entry = json_put(entry, parts[i].key, json_string(utf8_string(cx, name)));
    }
    entry = json_put(entry, "kernels", kernel_entries(cx, writer, &rewrite));
    writer->sources = json_append(writer->sources, entry);
}

Strings plan_write(Job *job, const Captured *captured, const char *folder) {
    Context *cx = job->cx;
    const Strings old_files = plan_claim(cx, folder);
    Writer writer = {job, captured, folder, .sources = json_array()};
    FOR_EACH (file, &old_files)
        map_add(cx, &writer.old_files, name_of(cx, *file));
    Strings stems = {0};
    Map written = {0};
    FOR_EACH (kernel, &captured->kernels) {
        if (kernel->note || !map_add(cx, &written, name_of(cx, kernel->source)))
            continue;
        writer.first = kernel;
        writer.stem = choose_stem(cx, &writer, kernel->source);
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
    outputs_commit(cx, &job->outputs);
    job->outputs = (Outputs){0};
    FOR_EACH (file, &old_files)
        if (!map_has(&writer.new_files, name_of(cx, *file)))
            unlink(folder_path(cx, folder, *file));
    return stems;
}
