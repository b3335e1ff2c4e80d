// The workers, as the tuner sees them.
#ifndef CLOPT_DRIVER_TUNE_POOL_H
#define CLOPT_DRIVER_TUNE_POOL_H

#include <sys/types.h>

#include "driver/tune/worker.h"

enum { MAX_WORKERS = 32 };

typedef enum WorkerState {
    WORKER_GONE,
    WORKER_OPENING,
    WORKER_WAITING, // to learn from the first what setting up costs
    WORKER_SETTING_UP,
    WORKER_IDLE,
    WORKER_BUILDING,
    WORKER_BUILT,
} WorkerState;

typedef struct Worker {
    WorkerState state;
    pid_t process;
    int socket;
    double busy_since;    // by the pool's clock
    double build_seconds; // of what it has built
    Candidate *candidate; // while it builds one or has built it
} Worker;

typedef struct Pool {
    const Problem *problem;
    DeviceInfo device;
    Worker workers[MAX_WORKERS];
    size_t size;
    double set_up_seconds; // what the first worker took
    double round_seconds;  // for one run of each original
    double paused_seconds; // for which builds have stood still
    const char *loss;      // why the last worker was lost: "it crashed the driver: ..."
} Pool;

// Starts the first worker and waits until it has run the originals; fails if it cannot. The others
// start beside it, as many as the budget can afford. `pool` starts zeroed, and must be closed even
// if this fails.
void pool_open(Pool *pool, const Problem *problem, double budget);
void pool_close(Pool *pool);

void pool_start(Pool *pool, Worker *worker);
// The first in that state, or NULL.
Worker *pool_find(Pool *pool, WorkerState state);
// Stops the workers that are not idle, and returns one that is; if need be, a new one.
Worker *pool_settle(Pool *pool);

// Sets an idle worker, or one that has built, building one more entrant.
void pool_build(Pool *pool, Worker *worker, Order order, const char *pipeline);
// Waits a moment for the workers that are busy, and moves on their states. Returns one that was
// lost while it built, or NULL.
Worker *pool_poll(Pool *pool);
// Has a worker measure, while the others leave the device alone. Returns false if it was lost.
bool pool_measure(Pool *pool, Worker *worker, Order order, Answer *answer);

#endif
