// clopt lint: prints advice on each file.
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "driver/cli/commands.h"
#include "frontend/frontend.h"
#include "frontend/support/raw_string.h"
#include "passes/lint/lint.h"

typedef struct Linting {
    Job *job;
    Strings disabled;
    const char *path; // of the file at hand
    Source *code;     // that file, or one of its raw strings
    Remarks remarks;  // on that code
    size_t count;
} Linting;

static void disable(Linting *linting, const char *name) {
    Context *cx = linting->job->cx;
    Strings names = lint_names(cx);
    FOR_EACH (known, &names)
        if (strcmp(*known, name) == 0) {
            VECTOR_PUSH(cx, &linting->disabled, name);
            return;
        }
    job_fail(linting->job, STATUS_BAD_USAGE, "unknown kind of advice '%s'%s; the kinds are %s",
             name, string_suggestion(cx, name, &names), string_join(cx, &names, ", "));
}

static void disable_each(Linting *linting, const char *list) {
    for (;; list++) {
        size_t length = strcspn(list, ",");
        disable(linting, string_copy(linting->job->cx, list, length));
        list += length;
        if (!*list)
            return;
    }
}

static void lint_code(Context *cx, void *data) {
    Linting *linting = data;
    const RewriteRequest *request = &linting->job->invocation.request;
    frontend_translate(cx, rewrite_options(cx, request, linting->code), linting->code);
    const Remarks advice = lint_unit(cx, &request->settings, &linting->disabled);
    FOR_EACH (remark, &advice)
        VECTOR_PUSH(cx, &linting->remarks, *remark);
}

static void lint_file(Context *cx, void *data) {
    Linting *linting = data;
    Job *job = linting->job;
    Source *file = linting->code = job_read(cx, linting->path);
    linting->remarks = (Remarks){0};
    const RawStrings strings = rewrite_strings_of(cx, &job->invocation.request, file);
    if (!strings.count)
        lint_code(cx, linting);
    bool is_read = true;
    FOR_EACH (string, &strings) {
        linting->code = raw_string_source(cx, file, string);
        is_read &=
            !raw_string_may_hold_kernel(linting->code) || context_nest(cx, lint_code, linting);
    }
    job_check_launch(job, cx);
    const Remarks remarks = linting->remarks;
    job_add_remarks(job, cx, &remarks);
    Text text = {0};
    FOR_EACH (remark, &remarks)
        remark_render(cx, remark, job_uses_color(job, STDOUT_FILENO), &text);
    fputs(text_string(&text), stdout);
    linting->count += remarks.count;
    if (!is_read)
        context_unwind(cx);
}

void command_lint(Job *job) {
    const Invocation *invocation = &job->invocation;
    Linting linting = {.job = job};
    FOR_EACH (list, &invocation->disabled)
        disable_each(&linting, *list);
    if (!invocation->operands.count)
        job_fail(job, STATUS_BAD_USAGE, "lint needs a file, or --launch");
    job_take_device(job);
    FOR_EACH (path, &invocation->operands) {
        linting.path = *path;
        job_in_context(job, lint_file, &linting);
    }
    job->summary = string_format(job->cx, "%s of advice",
                                 string_count(job->cx, (int64_t)linting.count, "piece"));
    if (job->status == STATUS_DONE && invocation->exit_code && linting.count > 0)
        job->status = STATUS_DIFFERENT;
}
