// While the search lasts, every worker builds a candidate, and each that has built is verified and
// timed briefly, one at a time. Brief timings favour the lucky, so the fastest few then meet the
// original in a final, on fresh inputs.
#include "driver/tune/tuner.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { SEARCH_SEED, FINAL_SEED };
enum { FASTEST_FINALISTS = 4, BUGS_REPORTED = 3 };

// A candidate that takes this many times the best is not timed further. That goes by its first
// launch, in which the driver may also load it.
#define HOPELESS_FACTOR 2.0
#define LOADING_SECONDS 2e-3
// Finalists are within this factor of the best.
#define FINALIST_FACTOR 1.25
// The final may take this share of a kernel's time, at most.
#define FINAL_SHARE 0.3
// If the budget holds fewer runs of the original, each candidate runs once, and there is no final.
#define FEWEST_RUNS 20
// What a single run must then gain.
#define LEAST_HASTY_GAIN 1.1
#define LEAST_SUGGESTED_GAIN 1.03

static const TimingPlan brief_plan = {.least_runs = 3, .most_runs = 15, .seconds = 0.06};
// A CPU shares its cores and memory with everything else, so its runs scatter more.
static const TimingPlan brief_plan_on_cpu = {.least_runs = 3, .most_runs = 41, .seconds = 0.15};
static const TimingPlan final_plan = {
    .least_runs = 5, .most_runs = 101, .seconds = 1, .warm_up_seconds = 0.05};
static const TimingPlan flag_plan = {.least_runs = 5, .most_runs = 51, .seconds = 0.3};

typedef struct Tuner {
    Pool *pool;
    size_t kernel;
    Tuning tuning;
    double deadline;
    double best_seconds;
    size_t measured, bugs;
    double build_seconds; // a running mean
} Tuner;

static Job *job_of(const Tuner *tuner) {
    return tuner->pool->problem->job;
}

static bool is_interrupted(void) {
    sigset_t pending;
    return sigpending(&pending) == 0 && sigismember(&pending, SIGINT) == 1;
}

const char *candidate_spell(Context *cx, const Candidate *candidate) {
    return candidate->steps.count ? string_join(cx, &candidate->steps, ",") : "the original";
}

// ---- Progress

static bool shows_progress(const Tuner *tuner) {
    return isatty(STDERR_FILENO) && !job_of(tuner)->invocation.quiet;
}

static void clear_progress(const Tuner *tuner) {
    if (shows_progress(tuner))
        fputs("\r\033[K", stderr);
}

static void show_progress(const Tuner *tuner, double deadline) {
    const Search *search = tuner->tuning.search;
    if (shows_progress(tuner))
        fprintf(stderr, "\r%.30s: %zu tried, best %.2fx, %.0f s left (Ctrl-C stops)\033[K",
                search->kernel->name, tuner->measured,
                search->candidates.items[0]->seconds / tuner->best_seconds,
                fmax(deadline - clock_seconds(), 0));
}

// ---- Verdicts

// One fault spoils many candidates; the table lists them all.
static void report_bug(Tuner *tuner, const Candidate *candidate) {
    if (tuner->bugs++ >= BUGS_REPORTED)
        return;
    Job *job = job_of(tuner);
    const Testbed *testbed = tuner->tuning.search->kernel->testbeds.items[0];
    clear_progress(tuner);
    context_report(
        job->cx, SEVERITY_WARNING, 0,
        "THIS IS A BUG IN CLOPT, please report it. A candidate was dropped: %s\n"
        "  clopt verify %s --target %s%s -p %s%s",
        candidate->note, testbed->launch->path, tuner->pool->problem->request.settings.target->name,
        testbed->request.settings.relaunch == RELAUNCH_NEVER ? "" : " --relaunch",
        candidate_spell(job->cx, candidate),
        strstr(candidate->note, " ULP")
            ? "\n  (If it is a matter of a few ULP, the driver has fused other products; "
              "give the launch file a tolerance.)"
            : "");
    job_print_diagnostics(job, job->cx);
}

// `result` is NULL if the worker was lost.
static void pass_verdict(Tuner *tuner, Candidate *candidate, const Result *result) {
    candidate->verdict = result ? result->verdict : VERDICT_REFUSED;
    if (candidate->verdict != VERDICT_TIMED)
        candidate->note =
            result ? string_duplicate(job_of(tuner)->cx, result->note) : tuner->pool->loss;
    if (candidate->verdict == VERDICT_WRONG)
        report_bug(tuner, candidate);
}

// ---- The search

static void conclude(Tuner *tuner, Candidate *candidate, const Result *result) {
    pass_verdict(tuner, candidate, result);
    // Disturbances only ever add time, so of a few runs the faster ones tell the most.
    if (result && result->verdict == VERDICT_TIMED) {
        candidate->seconds = result->timing.lower;
        tuner->best_seconds = fmin(tuner->best_seconds, candidate->seconds);
    }
    tuner->measured++;
    search_record(tuner->tuning.search, candidate);
}

static void measure_built(Tuner *tuner, Worker *worker) {
    Order order = {.kernel = tuner->kernel,
                   .seed = SEARCH_SEED,
                   .plan = device_is_cpu(&tuner->pool->device) ? brief_plan_on_cpu : brief_plan,
                   .hopeless_seconds = HOPELESS_FACTOR * tuner->best_seconds + LOADING_SECONDS};
    if (tuner->tuning.is_hasty)
        order.plan = (TimingPlan){0};
    Answer answer;
    bool has_answered = pool_measure(tuner->pool, worker, order, &answer);
    conclude(tuner, worker->candidate, has_answered ? answer.results : NULL);
}

// Returns false if the search has nothing to propose.
static bool hand_out(Tuner *tuner, Worker *worker, double deadline) {
    Search *search = tuner->tuning.search;
    Candidate *candidate = NULL;
    while ((candidate = search_next(search, deadline)) && candidate->verdict == VERDICT_WRONG)
        report_bug(tuner, candidate);
    if (!candidate)
        return false;
    worker->candidate = candidate;
    pool_build(tuner->pool, worker,
               (Order){.kernel = tuner->kernel, .is_slow = tuner->tuning.is_hasty},
               search_pipeline(search, &candidate->steps));
    return true;
}

static bool is_starting(Pool *pool) {
    return pool_find(pool, WORKER_OPENING) || pool_find(pool, WORKER_SETTING_UP);
}

// No build begins after `last_call`. Returns false when there is nothing left to wait for.
static bool step_search(Tuner *tuner, double last_call) {
    Pool *pool = tuner->pool;
    Worker *worker = NULL;
    while (clock_seconds() < last_call && (worker = pool_find(pool, WORKER_GONE)))
        pool_start(pool, worker);
    while ((worker = pool_find(pool, WORKER_IDLE)) && hand_out(tuner, worker, last_call))
        continue;
    // One that starts runs the originals, which would disturb the timing.
    if (!is_starting(pool) && (worker = pool_find(pool, WORKER_BUILT))) {
        tuner->build_seconds +=
            (worker->build_seconds - tuner->build_seconds) / (double)(tuner->measured + 1);
        measure_built(tuner, worker);
        return true;
    }
    if (!is_starting(pool) && !pool_find(pool, WORKER_BUILDING))
        return false;
    if ((worker = pool_poll(pool)))
        conclude(tuner, worker->candidate, NULL);
    return true;
}

// One run of each launch, for a candidate with this mean.
static double round_of(const Tuner *tuner, double seconds) {
    return seconds * (double)tuner->pool->problem->kernels.items[tuner->kernel].testbeds.count;
}

// What a candidate, or a final, that begins now may still take.
static double time_to_reserve(const Tuner *tuner, double longest_final) {
    const double original = round_of(tuner, tuner->tuning.search->candidates.items[0]->seconds);
    const double round = original + FASTEST_FINALISTS * round_of(tuner, tuner->best_seconds);
    if (tuner->tuning.is_hasty)
        return original;
    return fmin(longest_final, 2 * (final_plan.seconds + tuner->build_seconds + original) +
                                   (double)(final_plan.least_runs + 1) * round);
}

enum { GRACE_SECONDS = 30 }; // past the deadline, in which a first candidate may still begin

static void run_search(Tuner *tuner, double deadline) {
    double longest_final = FINAL_SHARE * (deadline - clock_seconds());
    while (!is_interrupted()) {
        // However short the budget, tuning should not do worse than -O2.
        const bool is_owed = search_awaits_first(tuner->tuning.search);
        const double end =
            deadline + (is_owed ? GRACE_SECONDS : -time_to_reserve(tuner, longest_final));
        show_progress(tuner, deadline);
        if (clock_seconds() > end || !step_search(tuner, end - tuner->build_seconds / 2))
            break;
    }
    clear_progress(tuner);
}

// ---- The final

typedef struct Entry {
    const char *pipeline, *flag;
} Entry;

// Builds the entries in one worker and has it measure them. Returns `count`, or the
// index of the entry to blame for the loss of the worker.
static size_t hold_heat(Pool *pool, Order order, const Entry *entries, size_t count,
                        Answer *answer) {
    Worker *worker = pool_settle(pool);
    for (size_t i = 0; i < count; i++) {
        snprintf(order.flag, sizeof order.flag, "%s", entries[i].flag);
        pool_build(pool, worker, order, entries[i].pipeline);
        while (worker->state == WORKER_BUILDING)
            if (pool_poll(pool))
                return i;
    }
    if (pool_measure(pool, worker, order, answer))
        return count;
    if (!count)
        job_fail(pool->problem->job, STATUS_DEVICE, "%s", pool->loss);
    return 0;
}

static TimingPlan plan_of_final(const Tuner *tuner, const Candidates *finalists) {
    const size_t runs = (size_t)job_of(tuner)->invocation.runs;
    if (runs)
        return (TimingPlan){runs, runs, .warm_up_seconds = final_plan.warm_up_seconds};
    double round = tuner->tuning.search->candidates.items[0]->seconds;
    FOR_EACH (finalist, finalists)
        round += (*finalist)->seconds;
    // Recording the original and verifying take about two rounds.
    const double left = fmax(tuner->deadline - clock_seconds(), final_plan.seconds);
    TimingPlan plan = final_plan;
    plan.least_runs =
        (size_t)fmax(fmin(left / round_of(tuner, round) - 2, (double)plan.least_runs), 1);
    return plan;
}

// The fastest few, and what the preset would choose, which may just have been timed at a bad
// moment.
static Candidates pick_finalists(const Tuner *tuner) {
    const Search *search = tuner->tuning.search;
    Candidates ranking = search_ranking(search), finalists = {0};
    size_t fastest = is_interrupted() ? 1 : FASTEST_FINALISTS;
    FOR_EACH (item, &ranking) {
        Candidate *candidate = *item;
        double behind = candidate->seconds / ranking.items[0]->seconds;
        bool qualifies = (finalists.count < fastest && behind <= FINALIST_FACTOR) ||
                         (candidate->is_preset && behind <= HOPELESS_FACTOR);
        if (qualifies && candidate != search->candidates.items[0] && finalists.count < MAX_ENTRANTS)
            VECTOR_PUSH(job_of(tuner)->cx, &finalists, candidate);
    }
    return finalists;
}

// Returns false if all finalists failed, so that others should have their turn.
static bool run_final(Tuner *tuner) {
    Tuning *tuning = &tuner->tuning;
    Candidates finalists = pick_finalists(tuner);
    Entry entries[MAX_ENTRANTS];
    for (size_t i = 0; i < finalists.count; i++)
        entries[i] = (Entry){search_pipeline(tuning->search, &finalists.items[i]->steps), ""};
    Answer answer;
    Order order = {.kernel = tuner->kernel,
                   .seed = FINAL_SEED,
                   .plan = plan_of_final(tuner, &finalists),
                   .with_original = true};
    size_t blamed = hold_heat(tuner->pool, order, entries, finalists.count, &answer);
    if (blamed < finalists.count) {
        pass_verdict(tuner, finalists.items[blamed], NULL);
        return false;
    }

    Candidate *original = tuning->search->candidates.items[0];
    tuning->winner = original;
    tuning->original = tuning->best = answer.original;
    bool has_survivor = !finalists.count;
    for (size_t i = 0; i < finalists.count; i++) {
        const Timing *timing = &answer.results[i].timing;
        pass_verdict(tuner, finalists.items[i], &answer.results[i]);
        if (finalists.items[i]->verdict != VERDICT_TIMED)
            continue;
        has_survivor = true;
        finalists.items[i]->seconds = original->seconds * timing->median / answer.original.median;
        if (candidate_cost(finalists.items[i], timing->median) <
                candidate_cost(tuning->winner, tuning->best.median) &&
            !timing_is_tie(&answer.original, timing)) {
            tuning->winner = finalists.items[i];
            tuning->best = *timing;
        }
    }
    return has_survivor;
}

static void settle_without_final(Tuner *tuner) {
    Tuning *tuning = &tuner->tuning;
    const Candidate *original = tuning->search->candidates.items[0];
    const Candidate *best = search_ranking(tuning->search).items[0];
    tuning->winner = original->seconds >= LEAST_HASTY_GAIN * best->seconds ? best : original;
    tuning->original.median = original->seconds;
    tuning->best.median = tuning->winner->seconds;
}

static void try_flags(Tuner *tuner) {
    Tuning *tuning = &tuner->tuning;
    const BuildOptions *options = &tuner->pool->problem->request.options;
    const char *pipeline = search_pipeline(tuning->search, &tuning->winner->steps);
    Entry entries[3] = {{pipeline, ""}};
    if (FEWEST_RUNS * round_of(tuner, tuner->best_seconds) >
        tuner->deadline + final_plan.seconds - clock_seconds())
        return;
    size_t count = 1;
    if (!options->denorms_are_zero)
        entries[count++] = (Entry){pipeline, "-cl-denorms-are-zero"};
    if (!options->mad_enable)
        entries[count++] = (Entry){pipeline, "-cl-mad-enable"};
    Answer answer;
    Order order = {.kernel = tuner->kernel, .seed = FINAL_SEED, .plan = flag_plan};
    if (count == 1 || hold_heat(tuner->pool, order, entries, count, &answer) < count ||
        answer.results[0].verdict != VERDICT_TIMED)
        return;
    const Timing *plain = &answer.results[0].timing;
    for (size_t i = 1; i < count; i++) {
        const Timing *timing = &answer.results[i].timing;
        if (answer.results[i].verdict == VERDICT_TIMED && !timing_is_tie(plain, timing) &&
            plain->median >= LEAST_SUGGESTED_GAIN * timing->median)
            VECTOR_PUSH(job_of(tuner)->cx, &tuning->suggestions,
                        (Suggestion){entries[i].flag, plain->median / timing->median});
    }
}

static double time_original(const Tuner *tuner, TimingPlan plan) {
    const Order order = {
        .kernel = tuner->kernel, .seed = SEARCH_SEED, .plan = plan, .with_original = true};
    Answer answer;
    hold_heat(tuner->pool, order, NULL, 0, &answer);
    return answer.original.lower;
}

Tuning tuner_run(Pool *pool, size_t kernel, double deadline) {
    const Problem *problem = pool->problem;
    Tuner tuner = {.pool = pool, .kernel = kernel, .deadline = deadline};
    while (is_starting(pool))
        pool_poll(pool);
    tuner.best_seconds = time_original(&tuner, (TimingPlan){0});
    tuner.tuning.is_hasty = FEWEST_RUNS * round_of(&tuner, tuner.best_seconds) >
                            fmax(deadline - clock_seconds(), 2 * final_plan.seconds);
    if (!tuner.tuning.is_hasty)
        tuner.best_seconds = time_original(&tuner, brief_plan);
    tuner.tuning.search =
        search_create(problem, &problem->kernels.items[kernel], tuner.best_seconds);
    run_search(&tuner, deadline);
    if (tuner.tuning.is_hasty) {
        settle_without_final(&tuner);
        return tuner.tuning;
    }
    while (!run_final(&tuner))
        continue;
    if (tuner.tuning.search->space.has_floats && !job_of(&tuner)->invocation.is_round &&
        !is_interrupted())
        try_flags(&tuner);
    return tuner.tuning;
}

void tuner_confirm(Pool *pool, size_t kernel, const char *pipeline) {
    Answer answer;
    Order order = {.kernel = kernel, .seed = FINAL_SEED, .is_slow = true};
    bool is_lost = hold_heat(pool, order, &(Entry){pipeline, ""}, 1, &answer) == 0;
    if (is_lost || answer.results->verdict != VERDICT_TIMED)
        job_fail(pool->problem->job,
                 !is_lost && answer.results->verdict == VERDICT_WRONG ? STATUS_DIFFERENT
                                                                      : STATUS_DEVICE,
                 "the winners fail together, which is a bug in clopt: %s\n  -p %s",
                 is_lost ? pool->loss : answer.results->note, pipeline);
}
