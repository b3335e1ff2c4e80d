// clopt verify and clopt bench: runs the original and its rivals on the same inputs, and compares
// what they write. A rival is the rewrite, or each OTHER of the command line.
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "backend/paths.h"
#include "driver/cli/commands.h"
#include "driver/cli/process.h"
#include "driver/cli/testbed.h"

// Below this, a launch's own cost is a large part of what is measured.
#define SHORT_KERNEL_SECONDS 20e-6

typedef struct Rival {
    KernelFile file;
    const Launch *launch; // for the rewrite, NULL until the device is known
    const char *error;    // why the device would not run it, or NULL
    Strings differences;
    Trial trial;
    const Timing *timing; // or NULL
} Rival;

typedef struct Contest {
    Job *job;
    bool is_timed;
    Testbed *testbed;
    VECTOR(Rival) rivals;
    Device device;
    Trial original;
    const Timing *timing; // of the original
    Rival *rival;         // the one at hand
} Contest;

// ---- Rivals

static void make_rewrite(Context *cx, void *data) {
    Contest *contest = data;
    Job *job = contest->job;
    const Testbed *testbed = contest->testbed;
    RewriteRequest request = testbed->request;
    VECTOR_PUSH(cx, &request.settings.hints, launch_hint(cx, testbed->launch));
    Rewrite rewrite = rewrite_source(cx, &request, testbed_source(cx, testbed));
    job_add_rewrite(job, cx, &rewrite);

    Rival rival = {.file = testbed->file};
    rival.file.label = "the rewrite";
    rival.file.text = (Text){0};
    text_append(job->cx, &rival.file.text, rewrite.text.bytes, rewrite.text.length);
    if (strcmp(text_string(&rewrite.text), text_string(&testbed->file.text)) == 0)
        context_report(cx, SEVERITY_NOTE, 0, "the pipeline changed nothing (--explain says why)");
    VECTOR_PUSH(job->cx, &contest->rivals, rival);
}

static Rival load_rival(Job *job, const Testbed *testbed, const char *path) {
    Context *cx = job->cx;
    Rival rival = {.launch = testbed->launch, .file = {.path = path}};
    BuildOptions *options = NEW(cx, BuildOptions);
    if (path_has_extension(path, ".json")) {
        const Testbed *other = testbed_load(job, path, false);
        rival = (Rival){.launch = other->launch, .file = other->file};
        *options = other->request.options;
    } else {
        const Source *source = job_read(cx, path);
        text_append(cx, &rival.file.text, source->bytes, source->length);
        *options = invocation_request(cx, &job->invocation, &testbed->launch->options).options;
        const char *variant = string_format(cx, "%s_opt(", testbed->launch->kernel);
        if (strstr(source->bytes, variant) && !strstr(text_string(&testbed->file.text), variant))
            context_report(
                cx, SEVERITY_WARNING, 0,
                "this runs '%s' of %s; to run '%s_opt', give the file that --emit-launch "
                "writes",
                testbed->launch->kernel, path, testbed->launch->kernel);
    }
    // A rewrite that was saved elsewhere still includes the original's neighbours.
    const char *home = path_folder(cx, testbed->file.path);
    VECTOR_PUSH(cx, &options->include_folders, home);
    rival.file.options = options;
    rival.file.label = path;
    return rival;
}

static void load_rivals(Contest *contest) {
    Job *job = contest->job;
    const Strings *operands = &job->invocation.operands;
    if (operands->count > 1 && job->invocation.has_pipeline)
        job_fail(job, STATUS_BAD_USAGE, "give either a pipeline or '%s' to compare with, not both",
                 operands->items[1]);
    contest->testbed = testbed_load(job, operands->items[0], operands->count == 1);
    if (operands->count == 1 && !job_in_context(job, make_rewrite, contest))
        context_unwind(job->cx);
    for (size_t i = 1; i < operands->count; i++) {
        Rival rival = load_rival(job, contest->testbed, operands->items[i]);
        VECTOR_PUSH(job->cx, &contest->rivals, rival);
    }
}

// ---- Running

static void check_rival(Context *cx, void *data) {
    const Contest *contest = data;
    Rival *rival = contest->rival;
    rival->trial = trial_create(cx, contest->original.workspace, &rival->file, rival->launch);
    rival->differences = trial_check(cx, &rival->trial).differences;
}

// One that the device refuses does not keep the others from running.
static void check_rivals(Context *cx, Contest *contest) {
    FOR_EACH (rival, &contest->rivals) {
        contest->rival = rival;
        contest->device.has_refused = false;
        if (context_try(cx, check_rival, contest))
            continue;
        if (!contest->device.has_refused || cx->out_of_memory)
            context_unwind(cx);
        rival->error = failure_message(cx);
    }
}

static bool is_same(const Rival *rival) {
    return !rival->error && !rival->differences.count;
}

static void time_rivals(Context *cx, Contest *contest) {
    VECTOR(Trial) trials = {0};
    VECTOR_PUSH(cx, &trials, contest->original);
    FOR_EACH (rival, &contest->rivals)
        if (is_same(rival))
            VECTOR_PUSH(cx, &trials, rival->trial);
    if (trials.count == 1)
        return;

    size_t runs = (size_t)contest->job->invocation.runs;
    TimingPlan plan = {.least_runs = runs ? runs : 7,
                       .most_runs = runs ? runs : 201,
                       .seconds = 1,
                       .warm_up_seconds = 0.1};
    const Timing *timing = contest->timing = trial_time(cx, trials.items, trials.count, plan);
    FOR_EACH (rival, &contest->rivals)
        if (is_same(rival))
            rival->timing = ++timing;
    double each = contest->timing->median / (double)contest->testbed->launch->steps;
    if (each < SHORT_KERNEL_SECONDS)
        context_report(cx, SEVERITY_WARNING, 0,
                       "a launch of the original takes only %s, so launch overhead rules; give it "
                       "more work, or run many as one with the 'batch' pass",
                       seconds_spell(cx, each));
}

static void note_other_target(Context *cx, const Contest *contest) {
    const Invocation *invocation = &contest->job->invocation;
    const Target *fitting = device_target(&contest->device.info);
    if (contest->is_timed && !invocation->has_target && invocation->operands.count == 1 &&
        fitting->kind != invocation->request.settings.target->kind)
        context_report(cx, SEVERITY_NOTE, 0, "the rewrite is for --target %s; this device is a %s",
                       invocation->request.settings.target->name, fitting->name);
}

static const Launch *launch_of_rewrite(Context *cx, const Contest *contest) {
    const char *obstacle = NULL;
    const Launch *launch = launch_apply(cx, contest->testbed->launch, &contest->job->report.rules,
                                        device_target(&contest->device.info), &obstacle);
    if (obstacle)
        context_report(cx, SEVERITY_WARNING, 0,
                       "the original kernel runs in place of its rewrite: %s", obstacle);
    return launch;
}

static void run_contest(Context *cx, void *data) {
    Contest *contest = data;
    const Testbed *testbed = contest->testbed;
    device_open(cx, &contest->device, contest->job->invocation.device);
    note_other_target(cx, contest);
    FOR_EACH (rival, &contest->rivals)
        if (!rival->launch)
            rival->launch = launch_of_rewrite(cx, contest);
    Workspace *workspace = workspace_create(cx, &contest->device, testbed->launch);
    contest->original = trial_create(cx, workspace, &testbed->file, testbed->launch);
    workspace_fill(cx, workspace, 0);
    Baseline baseline = trial_record(cx, &contest->original);
    const char *doubt = testbed_doubt(cx, testbed, &baseline);
    if (doubt)
        context_report(cx, SEVERITY_WARNING, 0, "%s", doubt);
    check_rivals(cx, contest);
    if (contest->is_timed)
        time_rivals(cx, contest);
}

// ---- Results

static void print_timing(Context *cx, int width, const char *label, const Timing *timing) {
    printf("  %-*s %10s  +-%4.1f%%", width, label, seconds_spell(cx, timing->median),
           100 * timing_spread(timing));
}

static void print_timings(Context *cx, const Contest *contest) {
    const char *original = contest->original.label;
    int width = (int)strlen(original);
    FOR_EACH (rival, &contest->rivals)
        if ((int)strlen(rival->file.label) > width)
            width = (int)strlen(rival->file.label);
    printf("median of %zu runs, by %s:\n", contest->timing->runs,
           contest->testbed->launch->steps > 1 ? "the host's clock" : "the device's events");
    print_timing(cx, width, original, contest->timing);
    putchar('\n');
    FOR_EACH (rival, &contest->rivals) {
        if (!rival->timing)
            continue;
        print_timing(cx, width, rival->file.label, rival->timing);
        printf("  %6.2fx%s\n", contest->timing->median / rival->timing->median,
               timing_is_tie(contest->timing, rival->timing) ? " (within noise)" : "");
    }
}

static void print_text(Context *cx, const Contest *contest) {
    const Launch *launch = contest->testbed->launch;
    printf("%s on %s\n", launch->kernel, contest->device.info.name);
    FOR_EACH (rival, &contest->rivals) {
        if (is_same(rival) && launch->tolerance > 0)
            printf("%s gives the same results, within %g\n", rival->file.label, launch->tolerance);
        else if (is_same(rival))
            printf("%s gives the same results\n", rival->file.label);
        else if (!rival->error)
            printf("%s gives different results:\n  %s\n", rival->file.label,
                   string_join(cx, &rival->differences, "\n  "));
    }
    if (contest->timing)
        print_timings(cx, contest);
}

static void print_json_timing(const Timing *timing) {
    if (timing)
        printf(", \"median_ms\": %.6g, \"spread\": %.4f, \"runs\": %zu", timing->median * 1e3,
               timing_spread(timing), timing->runs);
}

static void print_json_rival(Context *cx, const Contest *contest, const Rival *rival) {
    Strings quoted = {0};
    FOR_EACH (difference, &rival->differences) {
        const char *text = json_quote(cx, *difference);
        VECTOR_PUSH(cx, &quoted, text);
    }
    printf("  {\"name\": %s, \"kernel\": %s, \"same\": %s, \"differences\": [%s]",
           json_quote(cx, rival->file.label), json_quote(cx, rival->launch->kernel),
           is_same(rival) ? "true" : "false", string_join(cx, &quoted, ", "));
    if (rival->error)
        printf(", \"error\": %s", json_quote(cx, rival->error));
    print_json_timing(rival->timing);
    if (rival->timing)
        printf(", \"speedup\": %.4f, \"within_noise\": %s",
               contest->timing->median / rival->timing->median,
               timing_is_tie(contest->timing, rival->timing) ? "true" : "false");
    putchar('}');
}

static void print_json(Context *cx, const Contest *contest) {
    printf("{\"format\": 1, \"device\": %s,\n \"original\": {\"kernel\": %s",
           json_quote(cx, contest->device.info.name),
           json_quote(cx, contest->testbed->launch->kernel));
    print_json_timing(contest->timing);
    puts("},\n \"results\": [");
    FOR_EACH (rival, &contest->rivals) {
        print_json_rival(cx, contest, rival);
        puts(rival == &VECTOR_LAST(&contest->rivals) ? "]}" : ",");
    }
}

static void hold_contest(Job *job, bool is_timed) {
    Contest contest = {.job = job, .is_timed = is_timed};
    load_rivals(&contest);
    process_isolate(job);
    // What kernels print goes to standard error, apart from the results.
    int output = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    bool has_run = context_try(job->cx, run_contest, &contest);
    device_close(&contest.device);
    fflush(stdout);
    dup2(output, STDOUT_FILENO);
    close(output);
    if (!has_run) {
        job->status = contest.device.has_refused ? STATUS_DEVICE : STATUS_BAD_INPUT;
        return;
    }
    (job->invocation.json ? print_json : print_text)(job->cx, &contest);
    FOR_EACH (rival, &contest.rivals) {
        if (rival->differences.count)
            job->status = STATUS_DIFFERENT;
        else if (rival->error && job->status == STATUS_DONE)
            job->status = STATUS_DEVICE;
    }
}

void command_verify(Job *job) {
    hold_contest(job, false);
}

void command_bench(Job *job) {
    hold_contest(job, true);
}
