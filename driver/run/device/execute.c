// Launches a trial's kernel. OpenCL cannot wait with a limit, so a thread launches and waits, and
// the caller waits for the thread. That thread may never return, and touches no context.
#include "driver/run/device/trial.h"

#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// The wait is counted in ticks, so that the time for which the process was stopped does not count.
enum { TICKS_PER_SECOND = 20, NANOSECONDS = 1000000000 };

typedef struct Execution {
    Trial trial;
    cl_int error;
    const char *action; // that failed: "launch" or "run"
    double seconds;

    pthread_mutex_t lock;
    pthread_cond_t ended;
    bool has_ended;
} Execution;

static cl_int enqueue(const Trial *trial, cl_event *event) {
    const Device *device = trial->workspace->device;
    const NdRange *range = &trial->launch->range;
    size_t global[3], local[3], offset[3];
    for (int d = 0; d < 3; d++) {
        global[d] = (size_t)range->global[d];
        local[d] = (size_t)range->local[d];
        offset[d] = (size_t)range->offset[d];
    }
    return device->cl->EnqueueNDRangeKernel(device->queue, trial->kernel,
                                            (cl_uint)range->dimensions, offset, global,
                                            local[0] ? local : NULL, 0, NULL, event);
}

static cl_int enqueue_step(const Trial *trial, size_t step) {
    const OpenCL *cl = trial->workspace->device->cl;
    cl_int error = CL_SUCCESS;
    for (cl_uint i = 0; i < trial->launch->arguments.count && !error; i++) {
        const Argument *argument = trial->launch->arguments.items[i];
        const size_t size = element_bytes(argument->element);
        if (argument->is_sequence)
            error = cl->SetKernelArg(trial->kernel, i, size, argument->bytes + step * size);
    }
    return error ? error : enqueue(trial, NULL);
}

static cl_int run_sequence(Execution *execution) {
    const Trial *trial = &execution->trial;
    const Device *device = trial->workspace->device;
    cl_int error = device->cl->Finish(device->queue);
    const double start = clock_seconds();
    for (size_t step = 0; step < trial->launch->steps && !error; step++)
        error = enqueue_step(trial, step);
    if (error)
        return error;
    execution->action = "run";
    error = device->cl->Finish(device->queue);
    execution->seconds = clock_seconds() - start;
    return error;
}

static cl_int run_once(Execution *execution) {
    const Device *device = execution->trial.workspace->device;
    const OpenCL *cl = device->cl;
    cl_event event = NULL;
    cl_ulong start = 0, end = 0;
    cl_int error = enqueue(&execution->trial, &event);
    if (error)
        return error;
    execution->action = "run";
    error = cl->Finish(device->queue);
    if (!error)
        error = cl->GetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start,
                                          NULL);
    if (!error)
        error = cl->GetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
    cl->ReleaseEvent(event);
    execution->seconds = (double)(end > start ? end - start : 1) / NANOSECONDS;
    return error;
}

static void *execute(void *data) {
    Execution *execution = data;
    const Trial *trial = &execution->trial;
    const bool is_sequence = trial->launch->steps > 1 || trial->workspace->launch->steps > 1;
    execution->error = is_sequence ? run_sequence(execution) : run_once(execution);
    pthread_mutex_lock(&execution->lock);
    execution->has_ended = true;
    pthread_cond_signal(&execution->ended);
    pthread_mutex_unlock(&execution->lock);
    return NULL;
}

static bool ends_within(Execution *execution, double seconds) {
    pthread_mutex_lock(&execution->lock);
    for (long ticks = lround(ceil(seconds * TICKS_PER_SECOND));
         ticks > 0 && !execution->has_ended;) {
        struct timespec tick;
        clock_gettime(CLOCK_REALTIME, &tick);
        tick.tv_nsec += NANOSECONDS / TICKS_PER_SECOND;
        tick.tv_sec += tick.tv_nsec / NANOSECONDS;
        tick.tv_nsec %= NANOSECONDS;
        ticks -= pthread_cond_timedwait(&execution->ended, &execution->lock, &tick) == ETIMEDOUT;
    }
    const bool has_ended = execution->has_ended;
    pthread_mutex_unlock(&execution->lock);
    return has_ended;
}

static bool ends_in_time(Execution *execution, const Device *device) {
    const double quiet = device_quiet_seconds(device->timeout);
    if (ends_within(execution, quiet))
        return true;
    if (device->announce_wait)
        device->announce_wait(device->listener, execution->trial.label);
    return ends_within(execution, device->timeout - quiet);
}

double trial_run(Context *cx, const Trial *trial) {
    Device *device = trial->workspace->device;
    device_check(cx, device, CL_SUCCESS, "launch %s", trial->label);
    Execution *execution = malloc(sizeof *execution);
    if (!execution)
        context_fail(cx, 0, "out of memory");
    *execution = (Execution){*trial, .action = "launch", .lock = PTHREAD_MUTEX_INITIALIZER,
                             .ended = PTHREAD_COND_INITIALIZER};
    pthread_t thread;
    const int problem = pthread_create(&thread, NULL, execute, execution);
    if (problem) {
        free(execution);
        context_fail(cx, 0, "cannot start a thread: %s", strerror(problem));
    }
    if (!ends_in_time(execution, device)) {
        device->has_refused = device->is_stuck = true;
        context_fail(cx, 0,
                     "%s did not end within %g s; check the scalars that bound its loops, or give "
                     "a longer --timeout",
                     trial->label, device->timeout);
    }
    pthread_join(thread, NULL);
    const cl_int error = execution->error;
    const char *action = execution->action;
    const double seconds = execution->seconds;
    free(execution);
    device_check(cx, device, error, "%s %s", action, trial->label);
    return seconds;
}
