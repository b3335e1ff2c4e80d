// The launch itself: choose what runs, run it, and count it.
#include "driver/layer/sample.h"
#include "driver/layer/timer.h"
#include "driver/layer/variant.h"

// An event costs a launch several microseconds on some drivers, so `run` times only a sample.
enum { LAUNCHES_ALWAYS_TIMED = 16, TIMING_PERIOD = 61 };

// The program's own arguments, which reach the driver untouched if the original runs.
typedef struct Order {
    cl_kernel kernel;
    cl_uint dimensions;
    const size_t *offset, *global, *local;
} Order;

static cl_int enqueue_original(const Call *call, const Order *order, cl_event *event) {
    if (call->is_task)
        return next()->clEnqueueTask(call->queue, order->kernel, call->wait_count, call->wait_list,
                                     event);
    return next()->clEnqueueNDRangeKernel(call->queue, order->kernel, order->dimensions,
                                          order->offset, order->global, order->local,
                                          call->wait_count, call->wait_list, event);
}

// False for sizes that launch nothing, or that no driver takes.
static bool read_range(const Order *order, NdRange *range) {
    const size_t largest = (size_t)1 << 62;
    if (order->dimensions < 1 || order->dimensions > 3 || !order->global)
        return false;
    range->dimensions = (int)order->dimensions;
    for (cl_uint d = 0; d < 3; d++) {
        const bool is_used = d < order->dimensions;
        const size_t global = is_used ? order->global[d] : 1;
        const size_t offset = is_used && order->offset ? order->offset[d] : 0;
        const size_t local = is_used && order->local ? order->local[d] : order->local != NULL;
        if (!global || (order->local && !local) || (global | offset | local) >= largest)
            return false;
        range->global[d] = (int64_t)global;
        range->offset[d] = (int64_t)offset;
        range->local[d] = (int64_t)local;
    }
    return true;
}

// For how many launches the next one is timed; 0 if it is not.
static uint64_t timing_weight(const Tally *tally) {
    const TimingPolicy timing = session_ledger()->timing;
    const uint64_t number = tally->launches;
    if (timing != TIME_SOME_LAUNCHES || number < LAUNCHES_ALWAYS_TIMED)
        return timing != TIME_NOTHING;
    return number % TIMING_PERIOD == 0 ? TIMING_PERIOD : 0;
}

// The timer gets a reference to the launch's event, and so does the program if it wants one.
static void watch(cl_event event, cl_event *wanted, Tally *tally, uint64_t weight,
                  Stopwatch *part) {
    if (wanted) {
        *wanted = event;
        next()->clRetainEvent(event);
    }
    timer_watch(event, &tally->time, weight, part);
}

static cl_int launch_for_capture(const Call *call, const Order *order, cl_event *wanted) {
    Tally *tally = call->routine->tally;
    cl_event event = NULL;
    Sample sample = sample_take(call);
    const cl_int error = enqueue_original(call, order, &event);
    Stratum *stratum = sample_finish(call, &sample, error == CL_SUCCESS);
    if (error != CL_SUCCESS)
        return error;
    tally->launches++;
    watch(event, wanted, tally, 1, stratum ? &stratum->time : NULL);
    return CL_SUCCESS;
}

static cl_int launch_for_run(const Call *call, const Order *order, cl_event *wanted) {
    Tally *tally = call->routine->tally;
    Choice choice = variant_choose(call);
    const uint64_t weight = choice.trial ? 1 : timing_weight(tally);
    cl_event own = NULL, *event = weight ? &own : wanted;
    if (choice.outcome == OUTCOME_REWRITTEN && variant_enqueue(call, &choice, event) != CL_SUCCESS)
        choice.outcome = OUTCOME_REFUSED;
    if (choice.outcome != OUTCOME_REWRITTEN) {
        const cl_int error = enqueue_original(call, order, event);
        if (error != CL_SUCCESS)
            return error;
        variant_note_original(call);
    }
    tally->launches++;
    tally->outcomes[choice.outcome]++;
    if (weight)
        watch(own, wanted, tally, weight, choice.trial);
    return CL_SUCCESS;
}

static cl_int launch(Call call, const Order *order, cl_event *wanted) {
    call.kernel = kernel_find(order->kernel);
    if (call.kernel && read_range(order, &call.range))
        call.routine = routine_for(call.kernel, call.queue);
    if (call.routine)
        return session_ledger()->captures ? launch_for_capture(&call, order, wanted)
                                          : launch_for_run(&call, order, wanted);
    const cl_int error = enqueue_original(&call, order, wanted);
    if (error == CL_SUCCESS && session_ledger())
        session_ledger()->untracked_launches++;
    return error;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event) {
    const Order order = {kernel, work_dim, global_work_offset, global_work_size, local_work_size};
    return launch(
        (Call){command_queue, .wait_count = num_events_in_wait_list, .wait_list = event_wait_list},
        &order, event);
}

cl_int clEnqueueTask(cl_command_queue command_queue, cl_kernel kernel,
                     cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                     cl_event *event) {
    const size_t one = 1;
    return launch((Call){command_queue, .is_task = true, .wait_count = num_events_in_wait_list,
                         .wait_list = event_wait_list},
                  &(Order){kernel, 1, NULL, &one, &one}, event);
}
