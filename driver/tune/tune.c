// clopt tune: finds the fastest verified pipeline for each kernel, and writes the one result.
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "driver/cli/commands.h"
#include "driver/cli/usage.h"
#include "driver/options/script.h"
#include "driver/tune/table.h"

enum { DEFAULT_BUDGET_SECONDS = 60 };

typedef struct Campaign {
    Problem problem;
    Pool pool;
    Tunings tunings;
    const char *pipeline; // the winners of all kernels
} Campaign;

static void tune_kernels(Context *cx, void *data) {
    Campaign *campaign = data;
    Problem *problem = &campaign->problem;
    const Invocation *invocation = &problem->job->invocation;
    const double budget = invocation->budget > 0 ? invocation->budget : DEFAULT_BUDGET_SECONDS;
    const double end = clock_seconds() + budget;
    pool_open(&campaign->pool, problem, budget);
    problem_fit_device(problem, &campaign->pool.device);

    // From here on there is something to keep, so Ctrl-C waits to be noticed.
    sigset_t interrupt;
    sigemptyset(&interrupt);
    sigaddset(&interrupt, SIGINT);
    sigprocmask(SIG_BLOCK, &interrupt, NULL);

    Strings winners = {0};
    for (size_t i = 0; i < problem->kernels.count; i++) {
        double now = clock_seconds(), share = (end - now) / (double)(problem->kernels.count - i);
        Tuning tuning = tuner_run(&campaign->pool, i, now + share);
        VECTOR_PUSH(cx, &campaign->tunings, tuning);
        const char *pipeline = search_pipeline(tuning.search, &tuning.winner->steps);
        if (*pipeline)
            VECTOR_PUSH(cx, &winners, pipeline);
    }
    campaign->pipeline = string_join(cx, &winners, ",");
    for (size_t i = 0; winners.count && problem->kernels.count > 1 && i < problem->kernels.count;
         i++)
        tuner_confirm(&campaign->pool, i, campaign->pipeline);
}

static void write_launches(Context *cx, const Problem *problem, const Rewrite *rewrite) {
    const Invocation *invocation = &problem->job->invocation;
    const char *result = usage_destination(cx, invocation, rewrite->source->path);
    for (size_t i = 0; i < problem->testbeds.count; i++) {
        const Testbed *testbed = problem->testbeds.items[i];
        job_write_launch(problem->job, cx, usage_new_launch(cx, invocation, i), testbed->launch,
                         testbed->file.options, rewrite, result);
    }
}

static void write_script(Context *cx, const Campaign *campaign) {
    Job *job = campaign->problem.job;
    Text text = {0};
    text_printf(cx, &text, "# Tuned on %s\n", campaign->pool.device.name);
    FOR_EACH (tuning, &campaign->tunings)
        text_printf(cx, &text, "# %s: %.2fx\n", tuning->search->kernel->name,
                    tuning->original.median / tuning->best.median);
    RewriteRequest request = problem_request(cx, &campaign->problem, campaign->pipeline);
    text_put(cx, &text, script_spell(cx, &request));
    job_write(job, job->invocation.emit_script, &text);
}

static void write_results(Context *cx, void *data) {
    const Campaign *campaign = data;
    Job *job = campaign->problem.job;
    const Invocation *invocation = &job->invocation;
    Rewrite rewrite = problem_rewrite(cx, &campaign->problem, campaign->pipeline);
    job_add_rewrite(job, cx, &rewrite);
    if (invocation->output || !invocation->json)
        job_write(job, invocation->output ? invocation->output : "-", &rewrite.text);
    if (invocation->emit_script)
        write_script(cx, campaign);
    if (invocation->emit_launch)
        write_launches(cx, &campaign->problem, &rewrite);
}

// A search is too costly to lose to a mistyped folder.
static void check_outputs(Job *job) {
    const Invocation *given = &job->invocation;
    const char *const paths[] = {given->output,      given->emit_script, given->emit_launch,
                                 given->emit_header, given->html,        given->report};
    for (size_t i = 0; i < LENGTH_OF(paths); i++)
        if (paths[i])
            outputs_probe(job->cx, paths[i]);
}

void command_tune(Job *job) {
    if (tune_is_for_capture(job)) {
        command_tune_capture(job);
        return;
    }
    Campaign campaign = {.problem = problem_load(job)};
    check_outputs(job);
    bool is_tuned = context_try(job->cx, tune_kernels, &campaign);
    pool_close(&campaign.pool);
    if (!is_tuned || !job_in_context(job, write_results, &campaign))
        context_unwind(job->cx);

    const Invocation *invocation = &job->invocation;
    const char *device = string_duplicate(job->cx, campaign.pool.device.name);
    table_report(job->cx, &campaign.tunings, device, &job->report);
    if (invocation->json) {
        Text json = table_json(job->cx, &campaign.tunings, device);
        job_write(job, "-", &json);
    } else if (!invocation->quiet) {
        bool is_stdout_free = invocation->output && strcmp(invocation->output, "-") != 0;
        fputs(table_text(job->cx, &campaign.tunings, device).bytes,
              is_stdout_free ? stdout : stderr);
    }
}
