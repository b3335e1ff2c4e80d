// clopt capture and clopt run: a whole program under the layer. Both end as the program did.
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driver/cli/commands.h"
#include "driver/session/capture.h"
#include "driver/session/plan.h"
#include "driver/session/record.h"
#include "driver/session/summary.h"

#define DEFAULT_CAPTURE "clopt-capture"
enum { DEFAULT_DATA_MEBIBYTES = 2048 };

typedef struct Interception {
    Session session;
    const char *folder; // of a capture
    bool has_run;
    int fate; // as waitpid() tells it
} Interception;

static void print(Text text) {
    fputs(text_string(&text), stderr);
}

static void configure(const Session *session) {
    const Invocation *invocation = &session->job->invocation;
    Ledger *ledger = session->ledger;
    ledger->captures = session->capture != NULL;
    ledger->checks = invocation->check;
    ledger->data_limit =
        (uint64_t)(invocation->data_limit ? invocation->data_limit : DEFAULT_DATA_MEBIBYTES) << 20;
    // With a plan nothing is left to decide, so no launch need pay for an event.
    ledger->timing = session->capture || invocation->json_file ? TIME_EVERYTHING
                     : session->plan                           ? TIME_NOTHING
                                                               : TIME_SOME_LAUNCHES;
}

static void run_and_report(Context *cx, void *data) {
    Interception *interception = data;
    Session *session = &interception->session;
    Job *job = session->job;
    const bool is_quiet = job->invocation.quiet;
    session_open(session);
    configure(session);
    interception->fate = session_run(session);
    interception->has_run = true;

    if (!session->capture) {
        proposals_conclude(session);
        print(is_quiet ? (Text){0} : summary_of_run(session));
        print(summary_of_checks(session, !is_quiet));
    } else if (capture_save(session) && !is_quiet) {
        print(summary_of_capture(session, interception->folder));
    }
    if (job->invocation.json_file) {
        const Text text = json_text(cx, record_make(cx, session));
        job_write(job, job->invocation.json_file, &text);
        outputs_commit(cx, &job->outputs);
    }
}

static _Noreturn void end_as(int fate) {
    fflush(NULL);
    if (WIFSIGNALED(fate)) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0}); // the program's core is the one to keep
        signal(WTERMSIG(fate), SIG_DFL);
        raise(WTERMSIG(fate));
    }
    exit(WIFEXITED(fate) ? WEXITSTATUS(fate) : 128 + WTERMSIG(fate));
}

static _Noreturn void intercept(Interception interception) {
    Job *job = interception.session.job;
    context_try(job->cx, run_and_report, &interception);
    session_close(&interception.session);
    if (!interception.has_run)
        context_unwind(job->cx);
    job_print_diagnostics(job, job->cx);
    end_as(interception.fate);
}

// If a standard stream is closed, clopt's messages must not go to a file that takes its number.
// The program still finds it closed.
static void occupy_standard_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDWR | O_CLOEXEC);
}

// A mistake must show before the program runs, and not after.
static void check_usage(Job *job) {
    const char *json = job->invocation.json_file;
    if (json)
        outputs_probe(job->cx, json);
    const Strings *words = &job->invocation.request.options.words;
    if (words->count)
        job_fail(job, STATUS_BAD_USAGE,
                 "%s cannot be used with this command: the program gives its own build options, "
                 "and its arguments follow '--'",
                 words->items[0]);
}

void command_capture(Job *job) {
    occupy_standard_streams();
    check_usage(job);
    const char *folder = job->invocation.output ? job->invocation.output : DEFAULT_CAPTURE;
    if (strcmp(folder, "-") == 0)
        job_fail(job, STATUS_BAD_USAGE, "a capture is a folder, and cannot go to standard output");
    intercept((Interception){.session = {job, .capture = capture_create(job->cx, folder)},
                             .folder = folder});
}

void command_run(Job *job) {
    Invocation *invocation = &job->invocation;
    RewriteRequest *request = &invocation->request;
    occupy_standard_streams();
    check_usage(job);
    if (invocation->plan && invocation->has_pipeline)
        job_fail(job, STATUS_BAD_USAGE, "a plan brings its own pipelines; give one or the other");
    if (!invocation->has_pipeline) {
        request->steps = (Steps){0};
        pipeline_parse(job->cx, &request->steps, "O2", 0);
    }
    if (request->settings.relaunch == RELAUNCH_NEVER)
        request->settings.relaunch = RELAUNCH_ADD;
    invocation->eager |= invocation->check;
    const Plan *plan = invocation->plan ? plan_read(job->cx, invocation->plan) : NULL;
    intercept((Interception){.session = {job, .plan = plan}});
}
