// The worker's side of tuning.
#include "driver/tune/worker.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "backend/words.h"
#include "driver/cli/descriptor.h"

// An original on one launch.
typedef struct Station {
    Trial original;
    uint64_t seed;
    double seconds; // of one run
} Station;

// A candidate, built for each launch of its kernel.
typedef struct Entrant {
    Context *cx;
    VECTOR(Trial) trials;
    bool is_verified;
    Result result;
} Entrant;

typedef struct Server {
    Problem problem;
    Device device;
    Map stations;         // by testbed
    const Resource *mark; // what the device held before the entrants
    Entrant entrants[MAX_ENTRANTS];
    size_t entrant_count;

    Order order;
    const char *pipeline;
    Answer answer;
} Server;

static void reject(Result *result, Verdict verdict, const char *note) {
    result->verdict = verdict;
    snprintf(result->note, sizeof result->note, "%s", note);
}

static const TunedKernel *ordered_kernel(const Server *server) {
    return &server->problem.kernels.items[server->order.kernel];
}

// ---- The originals

// Returns NULL if the original's results on some launch can show a candidate right. Else why not.
static const char *record_originals(Context *cx, Server *server, const TunedKernel *kernel) {
    const char *doubt = NULL;
    bool is_telling = false;
    FOR_EACH (testbed, &kernel->testbeds) {
        Station *station = map_get(&server->stations, *testbed);
        station->seed = server->order.seed;
        workspace_fill(cx, station->original.workspace, station->seed);
        const Baseline baseline = trial_record(cx, &station->original);
        station->seconds = baseline.seconds;
        server->answer.round_seconds += baseline.seconds;
        is_telling |= !baseline.doubt;
        doubt = doubt ? doubt : testbed_doubt(cx, *testbed, &baseline);
    }
    return is_telling ? NULL : doubt;
}

// Data from a real run may have reached a fixed point, or NaN. Integers stay, as they may be
// indices. Returns false if there is nothing to replace.
static bool randomize_stored_floats(const TunedKernel *kernel) {
    bool is_replaced = false;
    FOR_EACH (testbed, &kernel->testbeds) {
        FOR_EACH (item, &(*testbed)->launch->arguments) {
            Argument *argument = *item;
            if (argument->fill.kind != FILL_FILE || argument->element.kind != LANE_FLOAT)
                continue;
            argument->fill =
                (Fill){FILL_RANDOM, .least = lane_from_double(argument->element, 0.125),
                       .most = lane_from_double(argument->element, 1)};
            is_replaced = true;
        }
    }
    return is_replaced;
}

static void record_kernel(Context *cx, Server *server, const TunedKernel *kernel) {
    const char *doubt = record_originals(cx, server, kernel);
    if (doubt && (!randomize_stored_floats(kernel) || record_originals(cx, server, kernel)))
        context_fail(cx, 0, "no candidate could be verified: %s", doubt);
}

static void set_up(Context *cx, Server *server) {
    FOR_EACH (testbed, &server->problem.testbeds) {
        Station *station = NEW(cx, Station);
        Workspace *workspace = workspace_create(cx, &server->device, (*testbed)->launch);
        station->original = trial_create(cx, workspace, &(*testbed)->file, (*testbed)->launch);
        map_put(cx, &server->stations, *testbed, station);
    }
    FOR_EACH (kernel, &server->problem.kernels)
        record_kernel(cx, server, kernel);
    server->mark = server->device.resources;
}

// The share of a kernel's launch in the mean of its times.
static double share_of(const TunedKernel *kernel, size_t index) {
    double total = 0;
    FOR_EACH (testbed, &kernel->testbeds)
        total += (*testbed)->launch->weight;
    return kernel->testbeds.items[index]->launch->weight / total;
}

// ---- Entrants

static void build_entrant(Context *cx, void *data) {
    Server *server = data;
    Entrant *entrant = &server->entrants[server->entrant_count - 1];
    Rewrite rewrite = problem_rewrite(cx, &server->problem, server->pipeline);
    FOR_EACH (item, &ordered_kernel(server)->testbeds) {
        const Testbed *testbed = *item;
        BuildOptions options = {0};
        const char *words = words_spell(cx, &testbed->file.options->words);
        options_take_string(cx, &options, string_format(cx, "%s %s", words, server->order.flag), 0);
        KernelFile file = {"the candidate", testbed->file.path, rewrite.text, &options};
        const char *obstacle = NULL;
        const Launch *launch = launch_apply(cx, testbed->launch, &rewrite.rules,
                                            device_target(&server->device.info), &obstacle);
        const Station *station = map_get(&server->stations, testbed);
        Trial trial = trial_create(cx, station->original.workspace, &file, launch);
        VECTOR_PUSH(cx, &entrant->trials, trial);
        // A CPU's driver finishes compiling at the first launch.
        if (device_is_cpu(&server->device.info) && !server->order.is_slow) {
            workspace_restore(cx, trial.workspace, RESTORE_WRITTEN);
            trial_run(cx, &trial);
        }
    }
}

static void build(Context *cx, Server *server) {
    Entrant *entrant = &server->entrants[server->entrant_count++];
    *entrant = (Entrant){.cx = context_create(), .is_verified = !server->order.flag[0]};
    if (!entrant->cx)
        context_fail(cx, 0, "out of memory");
    if (!context_try(entrant->cx, build_entrant, server))
        reject(&entrant->result, VERDICT_REFUSED, failure_message(entrant->cx));
}

static void drop_entrants(Server *server) {
    device_release(&server->device, server->mark);
    while (server->entrant_count)
        context_destroy(server->entrants[--server->entrant_count].cx);
}

typedef struct Check {
    const TunedKernel *kernel;
    Entrant *entrant;
    double seconds; // a geometric mean
} Check;

static void check_entrant(Context *cx, void *data) {
    Check *check = data;
    Entrant *entrant = check->entrant;
    FOR_EACH (trial, &entrant->trials) {
        Checked checked = trial_check(cx, trial);
        check->seconds *=
            pow(checked.seconds, share_of(check->kernel, (size_t)(trial - entrant->trials.items)));
        if (entrant->is_verified && checked.differences.count)
            reject(
                &entrant->result, VERDICT_WRONG,
                string_format(cx, "on %s, %s", trial->launch->path, checked.differences.items[0]));
    }
}

// Leaves the verdict pending for one that is right and worth timing.
static void screen_entrant(const Server *server, Entrant *entrant) {
    const Order *order = &server->order;
    Result *result = &entrant->result;
    Check check = {ordered_kernel(server), entrant, 1};
    if (result->verdict == VERDICT_PENDING && !context_try(entrant->cx, check_entrant, &check))
        reject(result, VERDICT_REFUSED, failure_message(entrant->cx));
    if (result->verdict != VERDICT_PENDING)
        return;
    result->timing = (Timing){1, 1, 1, 0};
    if (!order->plan.most_runs ||
        (order->hopeless_seconds > 0 && check.seconds > order->hopeless_seconds)) {
        result->timing = (Timing){check.seconds, check.seconds, check.seconds, 1};
        result->verdict = VERDICT_TIMED;
    }
}

static void blend(Timing *mean, const Timing *timing, double weight) {
    *mean = (Timing){mean->median * pow(timing->median, weight),
                     mean->lower * pow(timing->lower, weight),
                     mean->upper * pow(timing->upper, weight), timing->runs};
}

static void time_launch(Context *cx, Server *server, size_t index) {
    const TunedKernel *kernel = ordered_kernel(server);
    const Station *station = map_get(&server->stations, kernel->testbeds.items[index]);
    if (!server->order.plan.most_runs) {
        const Timing once = {station->seconds, station->seconds, station->seconds, 1};
        blend(&server->answer.original, &once, share_of(kernel, index));
        return;
    }
    Trial trials[MAX_ENTRANTS + 1] = {station->original};
    Timing *means[MAX_ENTRANTS + 1] = {&server->answer.original};
    size_t count = server->order.with_original;
    for (size_t i = 0; i < server->entrant_count; i++) {
        if (server->entrants[i].result.verdict != VERDICT_PENDING)
            continue;
        trials[count] = server->entrants[i].trials.items[index];
        means[count++] = &server->entrants[i].result.timing;
    }
    const Timing *timings = count ? trial_time(cx, trials, count, server->order.plan) : NULL;
    for (size_t i = 0; i < count; i++)
        blend(means[i], &timings[i], share_of(kernel, index));
}

static void measure(Context *cx, Server *server) {
    const TunedKernel *kernel = ordered_kernel(server);
    const Station *first = map_get(&server->stations, kernel->testbeds.items[0]);
    if (first->seed != server->order.seed)
        record_kernel(cx, server, kernel);
    for (size_t i = 0; i < server->entrant_count; i++)
        screen_entrant(server, &server->entrants[i]);
    // A fault in a kernel can spoil the device for all that follow. Then this worker must go.
    FOR_EACH (testbed, &kernel->testbeds) {
        const Station *station = map_get(&server->stations, *testbed);
        if (server->device.has_refused)
            trial_check(cx, &station->original);
    }
    server->answer.original = (Timing){1, 1, 1, 0};
    for (size_t i = 0; i < kernel->testbeds.count; i++)
        time_launch(cx, server, i);

    for (size_t i = 0; i < server->entrant_count; i++) {
        Result *result = &server->answer.results[i];
        *result = server->entrants[i].result;
        if (result->verdict == VERDICT_PENDING)
            result->verdict = VERDICT_TIMED;
    }
    drop_entrants(server);
}

// ---- Orders

static void obey(Context *cx, void *data) {
    Server *server = data;
    switch (server->order.kind) {
    case ORDER_OPEN:
        device_open(cx, &server->device, server->problem.job->invocation.device);
        problem_fit_device(&server->problem, &server->device.info);
        server->answer.device = server->device.info;
        break;
    case ORDER_SET_UP:
        set_up(cx, server);
        break;
    case ORDER_BUILD:
        build(cx, server);
        break;
    case ORDER_MEASURE:
        measure(cx, server);
        break;
    }
}

static bool receive_order(Context *cx, Server *server, int socket) {
    if (!descriptor_read(socket, &server->order, sizeof server->order))
        return false;
    char *pipeline = context_allocate(cx, server->order.pipeline_length + 1);
    server->pipeline = pipeline;
    return descriptor_read(socket, pipeline, server->order.pipeline_length);
}

void worker_serve(const Problem *problem, int socket) {
    Context *cx = problem->job->cx;
    Server server = {.problem = *problem, .device.timeout = problem->job->invocation.timeout};
    do {
        memset(&server.answer, 0, sizeof server.answer);
        server.device.has_refused = false;
        if (!context_try(cx, obey, &server)) {
            server.answer.status = server.device.is_stuck      ? STATUS_INCONCLUSIVE
                                   : server.device.has_refused ? STATUS_DEVICE
                                                               : STATUS_BAD_INPUT;
            snprintf(server.answer.error, sizeof server.answer.error, "%s", failure_message(cx));
        }
    } while (descriptor_write(socket, &server.answer, sizeof server.answer) &&
             server.answer.status == STATUS_DONE && receive_order(cx, &server, socket));
    _Exit(0);
}
