// Events wait in a list until the program itself has waited, or until many have gathered. Callbacks
// would be simpler, but some drivers deliver them late, and not at all before an exit.
#include "driver/layer/timer.h"

#include <pthread.h>
#include <stdlib.h>
#include <utlist.h>

enum { COLLECTION_PERIOD = 64 };

typedef struct Watch {
    struct Watch *prev, *next;
    cl_event event;
    Stopwatch *total, *part;
    uint64_t weight;
} Watch;

static Watch *watches; // the oldest first
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static bool has_ended(cl_event event) {
    cl_int status = CL_COMPLETE;
    next()->clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    return status <= CL_COMPLETE;
}

static bool read_clock(cl_event event, cl_profiling_info moment, cl_ulong *time) {
    return next()->clGetEventProfilingInfo(event, moment, sizeof *time, time, NULL) == CL_SUCCESS;
}

static void add(Stopwatch *stopwatch, uint64_t nanoseconds, uint64_t weight) {
    stopwatch->nanoseconds += nanoseconds * weight;
    stopwatch->commands += weight;
}

static void conclude(Watch *watch) {
    cl_ulong start = 0, end = 0;
    const bool is_timed = read_clock(watch->event, CL_PROFILING_COMMAND_START, &start) &&
                          read_clock(watch->event, CL_PROFILING_COMMAND_END, &end) && end >= start;
    if (is_timed)
        add(watch->total, end - start, watch->weight);
    if (is_timed && watch->part)
        add(watch->part, end - start, 1);
    next()->clReleaseEvent(watch->event);
    free(watch);
}

// The list is taken out meanwhile, since the lock must not be held across a call to the driver.
static void collect(size_t most_unended) {
    pthread_mutex_lock(&lock);
    Watch *taken = watches, *watch = NULL, *following = NULL;
    watches = NULL;
    pthread_mutex_unlock(&lock);
    if (!taken)
        return;

    size_t unended = 0;
    DL_FOREACH_SAFE(taken, watch, following) {
        if (has_ended(watch->event)) {
            DL_DELETE(taken, watch);
            conclude(watch);
        } else if (++unended > most_unended) {
            break;
        }
    }
    pthread_mutex_lock(&lock);
    DL_CONCAT(taken, watches);
    watches = taken;
    pthread_mutex_unlock(&lock);
}

// A program may wait for each of thousands of queued commands, so the search has a bound.
void timer_collect(void) {
    collect(COLLECTION_PERIOD);
}

void timer_watch(cl_event event, Stopwatch *total, uint64_t weight, Stopwatch *part) {
    static Counter count;
    Watch *watch = malloc(sizeof *watch);
    if (!watch) {
        next()->clReleaseEvent(event);
        return;
    }
    *watch = (Watch){.event = event, .total = total, .part = part, .weight = weight};
    pthread_mutex_lock(&lock);
    DL_APPEND(watches, watch);
    pthread_mutex_unlock(&lock);
    // By weight, so that a trial's result comes as soon where only a sample is timed.
    if ((count += weight) % COLLECTION_PERIOD < weight)
        collect(0);
}

bool timer_holds(cl_event event) {
    const Watch *watch = NULL;
    pthread_mutex_lock(&lock);
    DL_SEARCH_SCALAR(watches, watch, event, event);
    pthread_mutex_unlock(&lock);
    return watch != NULL;
}
