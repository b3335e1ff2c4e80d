// Launches kernels, and verifies and times them.
#include "driver/run/device/trial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "driver/run/device/compare.h"

// Two medians this close are a tie, however steady the runs.
#define LEAST_NOISE 0.01

// ---- Arguments

static bool same_shape(const Argument *left, const Argument *right) {
    return left->kind == right->kind && argument_bytes(left) == argument_bytes(right);
}

static cl_mem memory_for(Context *cx, const Trial *trial, const Argument *argument) {
    if (argument->kind == ARGUMENT_ALIAS)
        argument = launch_argument(trial->launch, argument->alias);
    const Store *store = workspace_store(trial->workspace, argument->name);
    if (!store && argument->kind == ARGUMENT_BUFFER)
        return workspace_extra_buffer(cx, trial->workspace, argument);
    if (!store || !same_shape(store->argument, argument))
        context_fail(cx, argument->json->location, "%s%s has nothing of that name and size",
                     argument_owner(cx, argument), trial->workspace->launch->path);
    return store->image ? store->image : store->current;
}

static cl_sampler create_sampler(Context *cx, Device *device, const Argument *argument) {
    const SamplerMode *mode = &argument->sampler;
    cl_int error = CL_SUCCESS;
    cl_sampler sampler = device->cl->CreateSampler(device->context, mode->is_normalized,
                                                   mode->addressing, mode->filter, &error);
    device_check(cx, device, error, "create the sampler '%s'", argument->name);
    device_own(cx, device, RESOURCE_SAMPLER, sampler);
    return sampler;
}

static void set_argument(Context *cx, const Trial *trial, size_t index, size_t step) {
    Device *device = trial->workspace->device;
    const Argument *argument = trial->launch->arguments.items[index];
    size_t size = sizeof(void *);
    void *handle = NULL;
    const void *value = &handle;
    if (argument->kind == ARGUMENT_SCALAR) {
        size = element_bytes(argument->element);
        value = argument->bytes + step * size;
    } else if (argument->kind == ARGUMENT_LOCAL) {
        size = argument->count;
        value = NULL;
    } else if (argument->kind == ARGUMENT_SAMPLER) {
        handle = create_sampler(cx, device, argument);
    } else {
        handle = memory_for(cx, trial, argument);
    }
    device_check(cx, device, device->cl->SetKernelArg(trial->kernel, (cl_uint)index, size, value),
                 "pass '%s' to %s", argument->name, trial->label);
}

// Some drivers abort instead of refusing.
static void check_local_memory(Context *cx, Device *device, const Trial *trial) {
    size_t bytes = 0;
    FOR_EACH (argument, &trial->launch->arguments)
        bytes += (*argument)->kind == ARGUMENT_LOCAL ? (*argument)->count : 0;
    device_check(cx, device, bytes > device->info.local_bytes ? CL_OUT_OF_RESOURCES : CL_SUCCESS,
                 "give %zu bytes of local memory to %s", bytes, trial->label);
}

Trial trial_create(Context *cx, Workspace *workspace, const KernelFile *file,
                   const Launch *launch) {
    Trial trial = {file->label, workspace, launch,
                   device_build(cx, workspace->device, file, launch->kernel)};
    check_local_memory(cx, workspace->device, &trial);
    for (size_t i = 0; i < launch->arguments.count; i++)
        set_argument(cx, &trial, i, 0);
    return trial;
}

// ---- Running

static void enqueue(Context *cx, const Trial *trial, cl_event *event) {
    Device *device = trial->workspace->device;
    const NdRange *range = &trial->launch->range;
    size_t global[3], local[3], offset[3];
    for (int d = 0; d < 3; d++) {
        global[d] = (size_t)range->global[d];
        local[d] = (size_t)range->local[d];
        offset[d] = (size_t)range->offset[d];
    }
    cl_int error =
        device->cl->EnqueueNDRangeKernel(device->queue, trial->kernel, (cl_uint)range->dimensions,
                                         offset, global, local[0] ? local : NULL, 0, NULL, event);
    device_check(cx, device, error, "launch %s", trial->label);
}

static double run_sequence(Context *cx, const Trial *trial) {
    Device *device = trial->workspace->device;
    const Launch *launch = trial->launch;
    device_check(cx, device, device->cl->Finish(device->queue), "prepare %s", trial->label);
    double start = clock_seconds();
    for (size_t step = 0; step < launch->steps; step++) {
        for (size_t i = 0; i < launch->arguments.count; i++)
            if (launch->arguments.items[i]->is_sequence)
                set_argument(cx, trial, i, step);
        enqueue(cx, trial, NULL);
    }
    device_check(cx, device, device->cl->Finish(device->queue), "run %s", trial->label);
    return clock_seconds() - start;
}

double trial_run(Context *cx, const Trial *trial) {
    if (trial->launch->steps > 1 || trial->workspace->launch->steps > 1)
        return run_sequence(cx, trial);
    Device *device = trial->workspace->device;
    const OpenCL *cl = device->cl;
    cl_event event = NULL;
    cl_ulong start = 0, end = 0;
    enqueue(cx, trial, &event);
    cl_int error = cl->Finish(device->queue);
    if (!error)
        error = cl->GetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start,
                                          NULL);
    if (!error)
        error = cl->GetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
    cl->ReleaseEvent(event);
    device_check(cx, device, error, "run %s", trial->label);
    return (double)(end > start ? end - start : 1) * 1e-9;
}

// ---- Verifying

static double run_afresh(Context *cx, const Trial *trial) {
    workspace_restore(cx, trial->workspace, RESTORE_ALL);
    double seconds = trial_run(cx, trial);
    workspace_collect(cx, trial->workspace);
    return seconds;
}

Baseline trial_record(Context *cx, const Trial *original) {
    Workspace *workspace = original->workspace;
    run_afresh(cx, original);
    Strings strays = compare_guards(cx, workspace);
    if (strays.count)
        context_fail(cx, workspace->launch->arguments_at, "in %s, %s", original->label,
                     strays.items[0]);

    Baseline baseline = {.wrote_nothing = true};
    FOR_EACH (store, &workspace->stores) {
        store->is_written = compare_is_changed(cx, workspace, store);
        baseline.wrote_nothing &= !store->is_written;
    }
    workspace_keep(cx, workspace);
    baseline.self_differences = trial_check(cx, original).differences;
    return baseline;
}

Checked trial_check(Context *cx, const Trial *trial) {
    double seconds = run_afresh(cx, trial);
    Strings differences = compare_results(cx, trial->workspace);
    Strings strays = compare_guards(cx, trial->workspace);
    FOR_EACH (stray, &strays)
        VECTOR_PUSH(cx, &differences, *stray);
    return (Checked){differences, seconds};
}

// ---- Timing

static double run_restored(Context *cx, const Trial *trial) {
    workspace_restore(cx, trial->workspace, RESTORE_WRITTEN);
    return trial_run(cx, trial);
}

static int compare_times(const void *left, const void *right) {
    double x = *(const double *)left, y = *(const double *)right;
    return (x > y) - (x < y);
}

static double quantile(const double *sorted, size_t count, double part) {
    double place = part * (double)(count - 1), below = floor(place);
    return sorted[(size_t)below] +
           (place - below) * (sorted[(size_t)ceil(place)] - sorted[(size_t)below]);
}

Timing *trial_time(Context *cx, const Trial *trials, size_t count, TimingPlan plan) {
    double start = clock_seconds();
    for (size_t i = 0; clock_seconds() - start < plan.warm_up_seconds; i++)
        run_restored(cx, &trials[(count - 1) - i % count]);

    double *times = NEW_ARRAY(cx, double, count *plan.most_runs);
    size_t runs = 0;
    for (; runs < plan.most_runs; runs++) {
        if (runs >= plan.least_runs && clock_seconds() - start > plan.seconds)
            break;
        // The order turns, so that none always finds the caches as the same other one left them.
        for (size_t turn = 0; turn < count; turn++) {
            size_t i = (turn + runs) % count;
            times[i * plan.most_runs + runs] = run_restored(cx, &trials[i]);
        }
    }

    Timing *timings = NEW_ARRAY(cx, Timing, count);
    for (size_t i = 0; i < count; i++) {
        double *own = times + i * plan.most_runs;
        qsort(own, runs, sizeof *own, compare_times);
        timings[i] = (Timing){quantile(own, runs, 0.5), quantile(own, runs, 0.25),
                              quantile(own, runs, 0.75), runs};
    }
    return timings;
}

double timing_spread(const Timing *timing) {
    return (timing->upper - timing->lower) / 2 / timing->median;
}

// The notch of a box plot: a median is known to about 1.58 quartile ranges over the root of the
// runs.
static double uncertainty(const Timing *timing) {
    return 1.58 * (timing->upper - timing->lower) / sqrt((double)timing->runs);
}

bool timing_is_tie(const Timing *left, const Timing *right) {
    double noise = fmax(uncertainty(left) + uncertainty(right), LEAST_NOISE * left->median);
    return fabs(left->median - right->median) <= noise;
}
