// Contexts, input and messages for the commands.
#include "driver/cli/job.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "backend/host/header.h"
#include "backend/paths.h"
#include "driver/cli/usage.h"
#include "frontend/preprocess/history.h"
#include "frontend/tree/node.h"

void job_fail(Job *job, ExitStatus status, const char *format, ...) {
    job->status = status;
    va_list arguments;
    va_start(arguments, format);
    const char *message = string_format_list(job->cx, format, arguments);
    va_end(arguments);
    context_fail(job->cx, 0, "%s", message);
}

bool job_uses_color(const Job *job, int descriptor) {
    if (job->invocation.color != COLOR_AUTO)
        return job->invocation.color == COLOR_ALWAYS;
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(descriptor) && !(refusal && *refusal) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

static void print_diagnostics(Context *cx, void *data) {
    const bool *color = data;
    Text text = {0};
    FOR_EACH (diagnostic, &cx->diagnostics)
        diagnostic_render(cx, diagnostic, *color, &text);
    fwrite(text_string(&text), 1, text.length, stderr);
}

void job_print_diagnostics(const Job *job, Context *cx) {
    bool color = job_uses_color(job, STDERR_FILENO);
    context_try(cx, print_diagnostics, &color);
    cx->diagnostics.count = 0;
    if (cx->out_of_memory)
        fputs("clopt: error: out of memory\n", stderr);
    cx->out_of_memory = false;
}

const char *failure_message(const Context *cx) {
    for (size_t i = cx->diagnostics.count; i > 0 && !cx->out_of_memory; i--)
        if (cx->diagnostics.items[i - 1].severity == SEVERITY_ERROR)
            return cx->diagnostics.items[i - 1].message;
    return "out of memory";
}

typedef struct Task {
    Job *job;
    void (*body)(Context *cx, void *data);
    void *data;
    bool is_silent;
    Context *cx;
    const char *error; // in the job's context
} Task;

static void run_body(Context *outer, void *data) {
    Task *task = data;
    if (!context_try(task->cx, task->body, task->data))
        task->error = string_duplicate(outer, failure_message(task->cx));
    else if (task->cx->tokens)
        FOR_EACH (header, &task->cx->tokens->history->header_list)
            usage_check_input(task->job, (*header)->source->path, "a header");
}

static const char *run_task(Task task) {
    Job *job = task.job;
    task.cx = context_create();
    if (!task.cx)
        context_fail(job->cx, 0, "out of memory");
    // The body may also fail in the job's context, which must not leave the new one behind.
    bool job_survived = context_try(job->cx, run_body, &task);
    if (!task.is_silent)
        job_print_diagnostics(job, task.cx);
    context_destroy(task.cx);
    if (!job_survived)
        context_unwind(job->cx);
    return task.error;
}

bool job_in_context(Job *job, void (*body)(Context *cx, void *data), void *data) {
    if (!run_task((Task){job, body, data, .is_silent = false}))
        return true;
    if (job->status == STATUS_DONE || job->status == STATUS_DIFFERENT)
        job->status = STATUS_BAD_INPUT;
    return false;
}

const char *job_attempt(Job *job, void (*body)(Context *cx, void *data), void *data) {
    return run_task((Task){job, body, data, .is_silent = true});
}

void job_take_launch(Job *job) {
    Context *cx = job->cx;
    Invocation *invocation = &job->invocation;
    job->launch = launch_read(cx, invocation->launch);
    invocation->request = invocation_request(cx, invocation, &job->launch->options);
    VECTOR_PUSH(cx, &invocation->request.settings.hints, launch_hint(cx, job->launch));
    if (!invocation->operands.count)
        VECTOR_PUSH(cx, &invocation->operands, job->launch->source);
}

void job_take_device(Job *job) {
    if (!job->invocation.device)
        return;
    job->status = STATUS_DEVICE;
    invocation_take_device(job->cx, &job->invocation, probe_find(job->cx, job->invocation.device));
    job->status = STATUS_DONE;
}

void job_check_launch(const Job *job, Context *cx) {
    if (!job->launch || !cx->unit || job->invocation.operands.count > 1)
        return;
    FOR_EACH_CHILD (node, cx->unit)
        if (node->kind == NODE_FUNCTION && name_is(node->name, job->launch->kernel))
            return;
    context_report(cx, SEVERITY_WARNING, 0, "%s is for the kernel '%s', which %s does not define",
                   job->launch->path, job->launch->kernel, cx->tokens->main->path);
}

Source *job_read(Context *cx, const char *path) {
    if (path_has_extension(path, ".json"))
        context_fail(cx, 0, "'%s' is a launch file, not a kernel; give it as --launch %s", path,
                     path);
    if (strcmp(path, "-") != 0)
        return source_read(cx, path);
    // source_add() refuses far less than this, so an endless stream ends in its message.
    enum { MOST_BYTES = 1 << 26 };
    Text text = {0};
    char block[BUFSIZ];
    for (size_t count; text.length < MOST_BYTES && (count = fread(block, 1, sizeof block, stdin));)
        text_append(cx, &text, block, count);
    if (ferror(stdin))
        context_fail(cx, 0, "cannot read standard input: %s", strerror(errno));
    return source_add(cx, "<stdin>", text.bytes, text.length);
}

void job_write(Job *job, const char *path, const Text *text) {
    outputs_add(job->cx, &job->outputs, path, text);
}

static bool is_same_file(Context *cx, const char *one, const char *other) {
    return strcmp(path_absolute(cx, one), path_absolute(cx, other)) == 0;
}

void job_write_launch(Job *job, Context *cx, const char *path, const Launch *launch,
                      const BuildOptions *options, const Rewrite *rewrite, const char *result) {
    const char *obstacle = NULL;
    // A launch file follows the rules stated in its own source, unless that is rewritten in place.
    if (!is_same_file(cx, launch->source, rewrite->source->path) ||
        (result && is_same_file(cx, result, launch->source)))
        launch = launch_catch_up(cx, launch, &rewrite->rules);
    launch = launch_apply(cx, launch, &rewrite->rules, rewrite->target, &obstacle);
    if (obstacle)
        context_report(cx, SEVERITY_WARNING, 0, "%s keeps the original kernel: %s", path, obstacle);
    if (!result)
        context_report(
            cx, SEVERITY_WARNING, 0,
            "without -o the rewrite has no name, so %s gives the original, %s, as its source", path,
            rewrite->source->path);
    const Text text =
        launch_spell(cx, launch, options, result ? result : rewrite->source->path, path);
    job_write(job, path, &text);
}

void remark_render(Context *cx, const Remark *remark, bool color, Text *out) {
    static const char *const escapes[] = {[REMARK_APPLIED] = "\033[1;32m",
                                          [REMARK_DECLINED] = "\033[1;33m",
                                          [REMARK_ADVICE] = "\033[1;36m"};
    Position position = source_position(cx, remark->location);
    if (position.source)
        text_printf(cx, out, "%s:%u:%u: ", position.source->path, position.line, position.column);
    text_printf(cx, out, "%s%s:%s %s [%s]\n", color ? escapes[remark->status] : "",
                remark_status_name(remark->status), color ? "\033[0m" : "", remark->message,
                remark->pass);
}

void job_add_remarks(Job *job, Context *cx, const Remarks *remarks) {
    FOR_EACH (remark, remarks)
        report_add_remark(job->cx, &job->report, cx, remark);
}

static void add_comparison(Job *job, const Rewrite *rewrite) {
    const Source *source = rewrite->source;
    Comparison comparison = {.path = string_duplicate(job->cx, source->path)};
    text_append(job->cx, &comparison.before, source->bytes, source->length);
    text_append(job->cx, &comparison.after, rewrite->text.bytes, rewrite->text.length);
    VECTOR_PUSH(job->cx, &job->report.comparisons, comparison);
}

void job_add_rewrite(Job *job, Context *cx, const Rewrite *rewrite) {
    job_print_diagnostics(job, cx);
    job_add_remarks(job, cx, &rewrite->remarks);
    if (job->invocation.html)
        add_comparison(job, rewrite);
    if (job->invocation.emit_header) {
        const Text header = launch_header(cx, &rewrite->rules, rewrite->target);
        job_write(job, job->invocation.emit_header, &header);
    }

    Text text = {0};
    if (job->invocation.explain) {
        bool color = job_uses_color(job, STDERR_FILENO);
        const Remarks ordered = remarks_by_weight(cx, &rewrite->remarks);
        FOR_EACH (remark, &ordered)
            remark_render(cx, remark, color, &text);
    }
    FOR_EACH (rule, &rewrite->rules) {
        report_add_rule(job->cx, &job->report, rewrite->source->path, rule);
        text_printf(cx, &text, "%s: note: %s\n", rewrite->source->path,
                    launch_rule_describe(cx, rule));
    }
    fputs(text_string(&text), stderr);
}
