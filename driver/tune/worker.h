// A process that holds the device and a problem's buffers, and builds, verifies and times
// candidates on request. If one of them crashes or hangs the driver, only the worker is lost.
#ifndef CLOPT_DRIVER_TUNE_WORKER_H
#define CLOPT_DRIVER_TUNE_WORKER_H

#include "driver/tune/search.h"

enum { MAX_ENTRANTS = 6, NOTE_SIZE = 2048, FLAG_SIZE = 32 };

typedef enum OrderKind {
    // Open the device. Answered with its description; sent by nobody, since a worker starts so.
    ORDER_OPEN,
    // Fill the buffers and run the originals.
    ORDER_SET_UP,
    // Build one more entrant. The pipeline follows the order.
    ORDER_BUILD,
    // Verify the entrants that were built, time them in turns, and drop them.
    ORDER_MEASURE,
} OrderKind;

typedef struct Order {
    OrderKind kind;
    size_t kernel; // an index into the problem's
    uint64_t seed; // of the inputs

    size_t pipeline_length;
    char flag[FLAG_SIZE]; // a build option that changes results, so the entrant is not verified

    TimingPlan plan;         // with no runs, each time is that of the run that was verified
    double hopeless_seconds; // an entrant this slow is run only once; 0 for no such limit
    bool with_original;
    bool is_slow; // a launch takes a good part of the budget, so none is made just to warm up
} Order;

// Over several launches, times are geometric means, by the launches' weights.
typedef struct Result {
    Verdict verdict;
    Timing timing;
    char note[NOTE_SIZE];
} Result;

typedef struct Answer {
    ExitStatus status; // of the order as a whole
    char error[NOTE_SIZE];
    DeviceInfo device;
    Timing original;
    double round_seconds; // of ORDER_SET_UP: for one run of each launch
    Result results[MAX_ENTRANTS];
} Answer;

// Serves orders from the socket until it closes, then exits the process.
_Noreturn void worker_serve(const Problem *problem, int socket);

#endif
