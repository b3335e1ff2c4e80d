// Starts, watches and stops worker processes. Each leads a process group, so that Ctrl-C does not
// reach it, and so that a linker that its driver has started is paused or killed along with it.
#include "driver/tune/pool.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "driver/cli/descriptor.h"
#include "driver/cli/process.h"

enum { POLL_MILLISECONDS = 50, USUAL_MOST_WORKERS = 8 };

// A worker has hung after this long, or after this many times what the originals took to set up.
#define LEAST_PATIENCE_SECONDS 15.0
#define PATIENCE_FACTOR 10.0
// Of the budget, what further workers may spend on running the originals.
#define SET_UP_SHARE 0.2
// Of the device's memory, and what a worker takes of it besides its buffers.
#define USABLE_MEMORY 0.7
#define WORKER_BYTES 0.6e9

static double pool_clock(const Pool *pool) {
    return clock_seconds() - pool->paused_seconds;
}

static double patience(const Pool *pool) {
    const double least = fmax(LEAST_PATIENCE_SECONDS, pool->problem->job->invocation.timeout);
    return pool->set_up_seconds > 0 ? fmax(least, PATIENCE_FACTOR * pool->set_up_seconds)
                                    : INFINITY;
}

static void become_worker(Pool *pool, int socket) {
    setpgid(0, 0);
    for (size_t i = 0; i < pool->size; i++)
        if (pool->workers[i].state != WORKER_GONE)
            close(pool->workers[i].socket);
    // A compiler's chatter and a kernel's printf would mingle with the results.
    int nowhere = open("/dev/null", O_WRONLY);
    if (nowhere >= 0) {
        dup2(nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
    }
    worker_serve(pool->problem, socket);
}

void pool_start(Pool *pool, Worker *worker) {
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) != 0)
        job_fail(pool->problem->job, STATUS_DEVICE, "cannot start a worker: %s", strerror(errno));
    pid_t process = process_fork(pool->problem->job);
    close(sockets[process == 0 ? 0 : 1]);
    if (process == 0)
        become_worker(pool, sockets[1]);
    setpgid(process, process);
    *worker = (Worker){WORKER_OPENING, process, sockets[0], pool_clock(pool), 0, NULL};
}

// Returns what waitpid() tells.
static int end_worker(Worker *worker) {
    kill(-worker->process, SIGKILL);
    close(worker->socket);
    worker->state = WORKER_GONE;
    return process_wait(worker->process);
}

static void stop_worker(Worker *worker) {
    if (worker->state != WORKER_GONE)
        end_worker(worker);
}

void pool_close(Pool *pool) {
    // All are killed before any is waited for, since a driver takes a while to let go.
    for (size_t i = 0; i < pool->size; i++)
        if (pool->workers[i].state != WORKER_GONE)
            kill(-pool->workers[i].process, SIGKILL);
    for (size_t i = 0; i < pool->size; i++)
        stop_worker(&pool->workers[i]);
}

Worker *pool_find(Pool *pool, WorkerState state) {
    for (size_t i = 0; i < pool->size; i++)
        if (pool->workers[i].state == state)
            return &pool->workers[i];
    return NULL;
}

// ---- Orders and answers

// If the worker is gone, that shows when its answer is read.
static void send_order(Pool *pool, Worker *worker, Order order, const char *pipeline) {
    order.pipeline_length = strlen(pipeline);
    if (descriptor_write(worker->socket, &order, sizeof order))
        descriptor_write(worker->socket, pipeline, order.pipeline_length);
    worker->busy_since = pool_clock(pool);
}

static bool receive_answer(Pool *pool, Worker *worker, Answer *answer) {
    Context *cx = pool->problem->job->cx;
    if (!descriptor_read(worker->socket, answer, sizeof *answer)) {
        answer->status = STATUS_DEVICE;
        pool->loss = string_format(cx, "the driver crashed: its process %s",
                                   process_fate(cx, end_worker(worker)));
    } else if (answer->status != STATUS_DONE) {
        pool->loss = string_duplicate(cx, answer->error);
        stop_worker(worker);
    }
    return answer->status == STATUS_DONE;
}

static void give_up_on(Pool *pool, Worker *worker, double seconds) {
    pool->loss =
        string_format(pool->problem->job->cx, "the driver gave no answer within %.0f s", seconds);
    stop_worker(worker);
}

void pool_build(Pool *pool, Worker *worker, Order order, const char *pipeline) {
    order.kind = ORDER_BUILD;
    send_order(pool, worker, order, pipeline);
    worker->state = WORKER_BUILDING;
}

static size_t wanted_size(const Pool *pool) {
    double size = pool->problem->job->invocation.jobs;
    if (size == 0) {
        double bytes = WORKER_BYTES;
        FOR_EACH (testbed, &pool->problem->testbeds)
            bytes += (double)workspace_bytes((*testbed)->launch);
        size = fmin(process_cores(), USUAL_MOST_WORKERS);
        size = fmin(size, USABLE_MEMORY * (double)pool->device.memory_bytes / bytes);
    }
    return (size_t)fmax(1, fmin(size, MAX_WORKERS));
}

// Without a worker that starts there is no tuning; one that cannot start beside others is spared.
static void fail_to_start(Pool *pool, Worker *worker, ExitStatus status) {
    *worker = pool->workers[--pool->size];
    pool->workers[pool->size] = (Worker){0};
    if (!pool->size || (worker == pool->workers && pool->set_up_seconds == 0))
        job_fail(pool->problem->job, status, "%s", pool->loss);
}

static void set_up(Pool *pool, Worker *worker) {
    send_order(pool, worker, (Order){.kind = ORDER_SET_UP}, "");
    worker->state = WORKER_SETTING_UP;
}

// Returns false if the worker was lost while it built.
static bool advance(Pool *pool, Worker *worker, bool has_answered) {
    WorkerState state = worker->state;
    Answer answer = {.status = STATUS_DEVICE};
    if (!has_answered)
        give_up_on(pool, worker, patience(pool));
    if (!has_answered || !receive_answer(pool, worker, &answer)) {
        if (state != WORKER_BUILDING)
            fail_to_start(pool, worker, answer.status);
        return state != WORKER_BUILDING;
    }
    worker->build_seconds = pool_clock(pool) - worker->busy_since;
    worker->state = state == WORKER_OPENING      ? WORKER_WAITING
                    : state == WORKER_SETTING_UP ? WORKER_IDLE
                                                 : WORKER_BUILT;
    if (state == WORKER_OPENING)
        pool->device = answer.device;
    if (state == WORKER_SETTING_UP)
        pool->round_seconds = answer.round_seconds;
    if (state == WORKER_OPENING && (pool->set_up_seconds > 0 || worker == pool->workers))
        set_up(pool, worker);
    return true;
}

static bool is_busy(const Worker *worker) {
    return worker->state == WORKER_OPENING || worker->state == WORKER_SETTING_UP ||
           worker->state == WORKER_BUILDING;
}

Worker *pool_poll(Pool *pool) {
    struct pollfd sockets[MAX_WORKERS];
    for (size_t i = 0; i < pool->size; i++)
        sockets[i] =
            (struct pollfd){is_busy(&pool->workers[i]) ? pool->workers[i].socket : -1, POLLIN, 0};
    poll(sockets, pool->size, POLL_MILLISECONDS);
    // Backwards, since one that fails to start is replaced by the last.
    for (size_t i = pool->size; i-- > 0;) {
        Worker *worker = &pool->workers[i];
        bool is_late = is_busy(worker) && pool_clock(pool) - worker->busy_since > patience(pool);
        if ((sockets[i].revents || is_late) && !advance(pool, worker, sockets[i].revents))
            return worker;
    }
    return NULL;
}

static void signal_others(const Pool *pool, const Worker *worker, int signal) {
    for (size_t i = 0; i < pool->size; i++)
        if (&pool->workers[i] != worker && pool->workers[i].state != WORKER_GONE)
            kill(-pool->workers[i].process, signal);
}

bool pool_measure(Pool *pool, Worker *worker, Order order, Answer *answer) {
    // A build does not disturb a GPU, but on a CPU it competes with the kernel.
    bool pauses = device_is_cpu(&pool->device);
    double start = clock_seconds();
    double limit = patience(pool) * (order.with_original ? (double)order.plan.least_runs : 1);
    if (pauses)
        signal_others(pool, worker, SIGSTOP);
    order.kind = ORDER_MEASURE;
    send_order(pool, worker, order, "");
    worker->state = WORKER_IDLE;
    struct pollfd socket = {worker->socket, POLLIN, 0};
    while (poll(&socket, 1, POLL_MILLISECONDS) <= 0 && clock_seconds() - start < limit)
        continue;
    if (!socket.revents)
        give_up_on(pool, worker, limit);
    bool has_answered = socket.revents && receive_answer(pool, worker, answer);
    if (pauses) {
        signal_others(pool, worker, SIGCONT);
        pool->paused_seconds += clock_seconds() - start;
    }
    return has_answered;
}

// The workers cannot say that a launch takes long, since their output goes nowhere.
static void await_originals(Pool *pool) {
    Job *job = pool->problem->job;
    const double quiet_until = clock_seconds() + device_quiet_seconds(job->invocation.timeout);
    while (!pool_find(pool, WORKER_IDLE) && clock_seconds() < quiet_until)
        pool_poll(pool);
    if (!pool_find(pool, WORKER_IDLE) && !job->invocation.quiet)
        testbed_announce_wait(job, "the original");
    while (!pool_find(pool, WORKER_IDLE))
        pool_poll(pool);
}

void pool_open(Pool *pool, const Problem *problem, double budget) {
    double start = clock_seconds();
    pool->problem = problem;
    pool->size = 1;
    pool_start(pool, pool->workers);
    while (pool->workers->state == WORKER_OPENING)
        pool_poll(pool);
    for (size_t size = wanted_size(pool); pool->size < size; pool->size++)
        pool_start(pool, &pool->workers[pool->size]);
    await_originals(pool);
    pool->set_up_seconds = clock_seconds() - start;
    // Each runs the originals twice, on the one device.
    while (pool->size > 1 && 2 * pool->round_seconds * (double)pool->size > SET_UP_SHARE * budget)
        stop_worker(&pool->workers[--pool->size]);
    for (Worker *worker = NULL; (worker = pool_find(pool, WORKER_WAITING));)
        set_up(pool, worker);
}

Worker *pool_settle(Pool *pool) {
    Worker *kept = pool_find(pool, WORKER_IDLE);
    for (size_t i = 0; i < pool->size; i++)
        if (pool->workers[i].state != WORKER_IDLE)
            stop_worker(&pool->workers[i]);
    while (!kept) {
        if (!pool_find(pool, WORKER_OPENING) && !pool_find(pool, WORKER_SETTING_UP))
            pool_start(pool, pool->workers);
        pool_poll(pool);
        kept = pool_find(pool, WORKER_IDLE);
    }
    return kept;
}
