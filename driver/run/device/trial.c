// Prepares kernels, and verifies and times them. execute.c launches them.
#include "driver/run/device/trial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "driver/run/device/compare.h"
#include "driver/run/device/guard.h"
#include "driver/run/device/oclgrind.h"
#include "driver/run/device/survey.h"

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

static void set_argument(Context *cx, const Trial *trial, size_t index) {
    Device *device = trial->workspace->device;
    const Argument *argument = trial->launch->arguments.items[index];
    size_t size = sizeof(void *);
    void *handle = NULL;
    const void *value = &handle;
    if (argument->kind == ARGUMENT_SCALAR) {
        size = element_bytes(argument->element);
        value = argument->bytes;
    } else if (argument->kind == ARGUMENT_LOCAL) {
        size = argument->count;
        value = NULL;
    } else if (argument->kind == ARGUMENT_SAMPLER) {
        handle = create_sampler(cx, device, argument);
    } else if (argument->kind != ARGUMENT_NULL) {
        handle = memory_for(cx, trial, argument);
    }
    device_check(cx, device, device->cl->SetKernelArg(trial->kernel, (cl_uint)index, size, value),
                 "pass '%s' to %s", argument->name, trial->label);
}

// Some drivers abort instead of refusing. This comes before the arguments are set, so the
// driver counts only the kernel's own arrays.
static void check_local_memory(Context *cx, Device *device, const Trial *trial) {
    cl_ulong bytes = 0;
    cl_int error = device->cl->GetKernelWorkGroupInfo(
        trial->kernel, device->id, CL_KERNEL_LOCAL_MEM_SIZE, sizeof bytes, &bytes, NULL);
    device_check(cx, device, error, "tell the local memory of %s", trial->label);
    FOR_EACH (argument, &trial->launch->arguments)
        bytes += (*argument)->kind == ARGUMENT_LOCAL ? (*argument)->count : 0;
    if (bytes <= device->info.local_bytes)
        return;
    device->has_refused = true;
    context_fail(cx, 0, "%s needs %zu bytes of local memory, but %s has %zu", trial->label,
                 (size_t)bytes, device->info.name, (size_t)device->info.local_bytes);
}

Trial trial_create(Context *cx, Workspace *workspace, const KernelFile *file,
                   const Launch *launch) {
    Trial trial = {file->label, workspace, launch,
                   device_build(cx, workspace->device, file, launch->kernel)};
    check_local_memory(cx, workspace->device, &trial);
    for (size_t i = 0; i < launch->arguments.count; i++)
        set_argument(cx, &trial, i);
    return trial;
}

// ---- Verifying

static double run_afresh(Context *cx, const Trial *trial) {
    workspace_restore(cx, trial->workspace, RESTORE_ALL);
    double seconds = trial_run(cx, trial);
    workspace_collect(cx, trial->workspace);
    return seconds;
}

static void check_guards(Context *cx, Workspace *workspace, Strings *strays) {
    FOR_EACH (store, &workspace->stores)
        if (store->guarded)
            guard_check(cx, workspace, store, strays);
    if (workspace->device->log)
        oclgrind_check(cx, workspace->device, strays);
}

static void refuse_strays(Context *cx, const Trial *original) {
    Strings strays = {0};
    check_guards(cx, original->workspace, &strays);
    if (strays.count)
        context_fail(cx, original->workspace->launch->arguments_at, "in %s, %s", original->label,
                     strays.items[0]);
}

// NaN and overflow swallow whatever was computed on the way to them.
static const char *doubt_of_writes(Context *cx, Workspace *workspace) {
    const char *doubt = NULL;
    bool is_written = false, has_number = false;
    FOR_EACH (store, &workspace->stores) {
        memset(store->floors, 0, store->argument->layout.fields.count * sizeof *store->floors);
        store->is_written = compare_is_changed(cx, workspace, store);
        if (!store->is_written)
            continue;
        const Writes writes = survey_writes(cx, workspace, store);
        const char *name = store->argument->name;
        is_written = true;
        has_number |= writes.has_integer || writes.has_finite;
        if (writes.has_nan && !writes.has_finite)
            doubt = string_format(
                cx, "wrote NaN to '%s', and no finite float; check the inputs' ranges", name);
        else if (writes.is_within_tolerance)
            doubt = string_format(cx, "changed '%s' by less than the tolerance; lower it", name);
        else if (writes.has_finite && workspace->launch->tolerance >= 1)
            doubt = "has a tolerance of 1 or more, within which even 0 agrees; lower it";
    }
    if (!is_written)
        return "wrote nothing; check the sizes and scalars";
    return doubt || has_number ? doubt : "wrote only infinities; check the inputs' ranges";
}

static const char *doubt_of_second_run(Context *cx, const Trial *original) {
    Workspace *workspace = original->workspace;
    const char *doubt = NULL;
    run_afresh(cx, original);
    refuse_strays(cx, original);
    FOR_EACH (store, &workspace->stores) {
        const char *difference = compare_with_expected(cx, workspace, store);
        store->is_unstable = difference != NULL;
        if (difference && !doubt)
            doubt = string_format(
                cx,
                "differs from itself between two runs, through a race or the order of atomics: %s",
                difference);
    }
    return doubt;
}

Baseline trial_record(Context *cx, const Trial *original) {
    Workspace *workspace = original->workspace;
    const double seconds = run_afresh(cx, original);
    refuse_strays(cx, original);
    const char *of_writes = doubt_of_writes(cx, workspace);
    workspace_keep(cx, workspace);
    const char *of_second_run = doubt_of_second_run(cx, original);
    return (Baseline){of_second_run ? of_second_run : of_writes, seconds};
}

Checked trial_check(Context *cx, const Trial *trial) {
    Checked checked = {.seconds = run_afresh(cx, trial)};
    FOR_EACH (store, &trial->workspace->stores) {
        const char *difference =
            store->is_unstable ? NULL : compare_with_expected(cx, trial->workspace, store);
        if (difference)
            VECTOR_PUSH(cx, &checked.differences, difference);
    }
    check_guards(cx, trial->workspace, &checked.differences);
    return checked;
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
