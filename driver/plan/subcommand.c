// The child's results come back through nameless temporary files.
#include "driver/plan/subcommand.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driver/cli/process.h"

typedef enum Channel {
    CHANNEL_OUTPUT,
    CHANNEL_SCRIPT,
    CHANNEL_MESSAGES,
    CHANNEL_ERROR,
    CHANNEL_COUNT
} Channel;

typedef struct Child {
    Job job;
    void (*command)(Job *job);
} Child;

static void run_and_commit(Context *cx, void *data) {
    Child *child = data;
    child->command(&child->job);
    outputs_commit(cx, &child->job.outputs);
}

static _Noreturn void be_child(Child child, FILE *const files[CHANNEL_COUNT]) {
    Job *job = &child.job;
    dup2(fileno(files[CHANNEL_OUTPUT]), STDOUT_FILENO);
    dup2(fileno(files[CHANNEL_MESSAGES]), STDERR_FILENO);
    if (job->invocation.emit_script)
        job->invocation.emit_script =
            string_format(job->cx, "/dev/fd/%d", fileno(files[CHANNEL_SCRIPT]));
    if (!context_try(job->cx, run_and_commit, &child)) {
        fputs(failure_message(job->cx), files[CHANNEL_ERROR]);
        job->cx->diagnostics.count = 0;
        job->status = job->status == STATUS_DONE ? STATUS_BAD_INPUT : job->status;
    }
    job_print_diagnostics(job, job->cx);
    fflush(NULL);
    _Exit((int)job->status);
}

static const char *read_and_close(Context *cx, FILE *file) {
    Text text = {0};
    char block[BUFSIZ];
    rewind(file);
    for (size_t count; (count = fread(block, 1, sizeof block, file));)
        text_append(cx, &text, block, count);
    fclose(file);
    return text_string(&text);
}

Subresult subcommand_run(Job *job, void (*command)(Job *job), const Invocation *invocation) {
    Context *cx = job->cx;
    FILE *files[CHANNEL_COUNT];
    for (int i = 0; i < CHANNEL_COUNT; i++) {
        files[i] = tmpfile();
        if (!files[i])
            context_fail(cx, 0, "cannot create a temporary file: %s", strerror(errno));
    }
    const pid_t process = process_fork(job);
    if (process == 0)
        be_child((Child){{cx, job->scope, .invocation = *invocation}, command}, files);
    const int fate = process_wait(process);

    Subresult result = {WIFEXITED(fate) ? (ExitStatus)WEXITSTATUS(fate) : STATUS_DEVICE,
                        .output = read_and_close(cx, files[CHANNEL_OUTPUT]),
                        .script = read_and_close(cx, files[CHANNEL_SCRIPT])};
    const char *messages = read_and_close(cx, files[CHANNEL_MESSAGES]);
    if (strstr(messages, "warning"))
        fputs(messages, stderr);
    const char *error = read_and_close(cx, files[CHANNEL_ERROR]);
    if (result.status != STATUS_DONE)
        result.error = *error ? error : string_format(cx, "its process %s", process_fate(cx, fate));
    return result;
}
