// The default command: rewrites files, each in a context of its own.
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "backend/diff/diff.h"
#include "backend/host/depfile.h"
#include "backend/paths.h"
#include "backend/preprocessed.h"
#include "driver/cli/commands.h"
#include "driver/cli/usage.h"
#include "frontend/preprocess/preprocess.h"

typedef struct Rewriting {
    Job *job;
    const RewriteRequest *request;
    Strings dependencies; // of every output, besides its sources
    Text combined;        // what goes to -o or to standard output
    Text depfile;         // what goes to -MF
    bool changed;
    size_t done, failed; // files
    const char *path;    // of the file at hand
} Rewriting;

static void append_diff(Context *cx, const Source *source, const Text *before, const Text *after,
                        bool color, Text *out) {
    diff_append(cx, path_for_diff(cx, source->path), before, after, color, out);
}

static Text source_text(const Source *source) {
    return (Text){.bytes = (char *)source->bytes, .length = source->length};
}

static void print_stages(const Job *job, Context *cx, const Rewrite *rewrite) {
    Text before = source_text(rewrite->source), out = {0};
    FOR_EACH (stage, &rewrite->stages) {
        text_printf(cx, &out, "=== after %s\n", stage->step);
        append_diff(cx, rewrite->source, &before, &stage->text, job_uses_color(job, STDERR_FILENO),
                    &out);
        before = stage->text;
    }
    fwrite(text_string(&out), 1, out.length, stderr);
}

static void emit_launch(const Rewriting *rewriting, Context *cx, const Rewrite *rewrite) {
    Job *job = rewriting->job;
    const Invocation *invocation = &job->invocation;
    // A diff turns the input into the result.
    const char *result =
        invocation->diff ? rewriting->path : usage_destination(cx, invocation, rewriting->path);
    job_write_launch(job, cx, invocation->emit_launch, job->launch, &rewriting->request->options,
                     rewrite, result);
}

static void emit_dependencies(Rewriting *rewriting, Context *cx) {
    Job *job = rewriting->job;
    const char *target = usage_destination(cx, &job->invocation, rewriting->path);
    Text rule = {0};
    depfile_append(cx, target, &rewriting->dependencies, job->invocation.phony_rules, &rule);
    if (job->invocation.depfile_path)
        text_append(job->cx, &rewriting->depfile, rule.bytes, rule.length);
    else
        job_write(job, usage_depfile(cx, &job->invocation, rewriting->path), &rule);
}

static void deliver(Rewriting *rewriting, Context *cx, const Source *source, Text result) {
    Job *job = rewriting->job;
    const Invocation *invocation = &job->invocation;
    const Text original = source_text(source);
    bool changed = result.length != original.length ||
                   memcmp(text_string(&result), original.bytes, original.length) != 0;
    rewriting->changed |= changed;
    if (invocation->diff) {
        bool color = job_uses_color(job, invocation->output ? -1 : STDOUT_FILENO);
        Text diff = {0};
        append_diff(cx, source, &original, &result, color, &diff);
        result = diff;
    }
    if (!invocation->in_place && !invocation->output_folder)
        text_append(job->cx, &rewriting->combined, result.bytes, result.length);
    else if (changed || !invocation->in_place)
        job_write(job, usage_destination(cx, invocation, rewriting->path), &result);
    if (invocation->depfile || invocation->depfile_path)
        emit_dependencies(rewriting, cx);
}

static void rewrite_file(Context *cx, void *data) {
    Rewriting *rewriting = data;
    Job *job = rewriting->job;
    Rewrite rewrite = rewrite_source(cx, rewriting->request, job_read(cx, rewriting->path));
    job_check_launch(job, cx);
    job_add_rewrite(job, cx, &rewrite);
    print_stages(job, cx, &rewrite);
    deliver(rewriting, cx, rewrite.source, rewrite.text);
    if (job->invocation.emit_launch)
        emit_launch(rewriting, cx, &rewrite);
}

static void preprocess_file(Context *cx, void *data) {
    Rewriting *rewriting = data;
    Source *source = job_read(cx, rewriting->path);
    cx->options = rewrite_options(cx, rewriting->request, source);
    preprocess(cx, source);
    deliver(rewriting, cx, source, preprocessed_text(cx));
}

// A preset chooses its steps by the kernels; without a file it can only be named.
static void print_pipeline(Context *cx, void *data) {
    const Rewriting *rewriting = data;
    Steps steps = rewriting->request->steps;
    if (rewriting->path)
        steps = rewrite_source(cx, rewriting->request, job_read(cx, rewriting->path)).steps;
    puts(steps.count ? pipeline_spell(cx, &steps, ",") : "O0");
}

// Returns how many declined rewrites the most useful flag would allow.
static size_t find_best_flag(Context *cx, const Report *report, const char **best) {
    typedef struct {
        const char *flag;
        size_t count;
    } Tally;
    VECTOR(Tally) tallies = {0};
    size_t most = 0;
    FOR_EACH (placed, &report->remarks) {
        const char *flag = placed->remark.flag;
        if (!flag || placed->remark.status != REMARK_DECLINED)
            continue;
        size_t i = 0;
        while (i < tallies.count && strcmp(tallies.items[i].flag, flag) != 0)
            i++;
        if (i == tallies.count)
            VECTOR_PUSH(cx, &tallies, (Tally){flag, 0});
        if (++tallies.items[i].count > most) {
            most = tallies.items[i].count;
            *best = flag;
        }
    }
    return most;
}

static const char *summarize(const Job *job) {
    size_t declined = report_count(&job->report, REMARK_DECLINED);
    Text text = {0};
    text_printf(job->cx, &text, "%zu applied, %zu declined",
                report_count(&job->report, REMARK_APPLIED), declined);
    const char *flag = NULL;
    size_t allowed = find_best_flag(job->cx, &job->report, &flag);
    if (allowed)
        text_printf(job->cx, &text, "; %s would allow %zu", flag, allowed);
    if (declined && !job->invocation.explain)
        text_put(job->cx, &text, " (--explain says why)");
    return text.bytes;
}

static void run_on_each_file(Rewriting *rewriting, void (*body)(Context *cx, void *data)) {
    Job *job = rewriting->job;
    Map seen = {0};
    FOR_EACH (path, &job->invocation.operands) {
        // A diff that changes one file twice, say through a link, would not apply.
        if (job->invocation.diff &&
            !map_add(job->cx, &seen, name_of(job->cx, path_absolute(job->cx, *path))))
            continue;
        rewriting->path = *path;
        ++*(job_in_context(job, body, rewriting) ? &rewriting->done : &rewriting->failed);
    }
}

void command_rewrite(Job *job) {
    const Invocation *invocation = &job->invocation;
    Rewriting rewriting = {.job = job, .request = &invocation->request};
    FOR_EACH (script, &invocation->scripts)
        VECTOR_PUSH(job->cx, &rewriting.dependencies, script->path);
    if (invocation->launch)
        VECTOR_PUSH(job->cx, &rewriting.dependencies, invocation->launch);
    job_take_device(job);
    if (invocation->print_pipeline) {
        if (!invocation->operands.count)
            print_pipeline(job->cx, &rewriting);
        run_on_each_file(&rewriting, print_pipeline);
        return;
    }

    usage_check_rewrite(job);
    job->outputs.folder = invocation->output_folder;
    run_on_each_file(&rewriting, invocation->preprocess_only ? preprocess_file : rewrite_file);
    job->is_partial = invocation->keep_going && rewriting.failed && rewriting.done;
    if (rewriting.failed && rewriting.done && !job->is_partial)
        context_report(job->cx, SEVERITY_NOTE, 0,
                       "nothing was written; --keep-going writes the files that succeed");
    if (job->status != STATUS_DONE && !job->is_partial)
        return;
    if (!invocation->in_place && !invocation->output_folder)
        job_write(job, invocation->output ? invocation->output : "-", &rewriting.combined);
    if (invocation->depfile_path)
        job_write(job, invocation->depfile_path, &rewriting.depfile);
    if (!invocation->preprocess_only)
        job->summary = summarize(job);
    if (job->is_partial)
        context_report(job->cx, SEVERITY_ERROR, 0, "%zu of %zu files failed; the others are done",
                       rewriting.failed, rewriting.failed + rewriting.done);
    else if (invocation->exit_code && rewriting.changed)
        job->status = STATUS_DIFFERENT;
}
