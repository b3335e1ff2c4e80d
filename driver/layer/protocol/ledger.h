// The counters of one run, in memory that clopt shares with every process of the program. They
// cost a launch a few atomic additions, and survive a program that is killed.
#ifndef CLOPT_DRIVER_LAYER_PROTOCOL_LEDGER_H
#define CLOPT_DRIVER_LAYER_PROTOCOL_LEDGER_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum { MAX_TALLIES = 1 << 15, MAX_STRATA = 6, MAX_WATCHED_ARGUMENTS = 64 };
enum { MAX_TRIALS = 3, TRIAL_PAIRS = 3, TRIAL_TURNS = 2 * TRIAL_PAIRS };

typedef _Atomic uint64_t Counter;

// What ran for a launch. In all cases but the first it was the original.
typedef enum Outcome {
    OUTCOME_REWRITTEN,
    OUTCOME_NO_VARIANT, // clopt had none, and knows why
    OUTCOME_TOO_SHORT,
    OUTCOME_NOT_BUILT,
    OUTCOME_ARGUMENTS,
    OUTCOME_IN_CALLBACK,
    OUTCOME_SIZES,
    OUTCOME_REFUSED,
    OUTCOME_TRIAL,
    OUTCOME_SLOWER,
    OUTCOME_DIFFERENT,
    OUTCOME_COUNT,
} Outcome;

// Why a launch's memory could not be copied.
typedef enum Hindrance {
    HINDRANCE_NONE,
    HINDRANCE_KERNEL,
    HINDRANCE_ARGUMENT,
    HINDRANCE_OVERLAP,
    HINDRANCE_USER_EVENT,
    HINDRANCE_CALLBACK,
    HINDRANCE_DEVICE,
} Hindrance;

// The device time of the commands that were timed, which need not be all.
typedef struct Stopwatch {
    Counter commands, nanoseconds;
} Stopwatch;

// The launches that one saved launch stands for.
typedef struct Stratum {
    Counter size_class, launches;
    Stopwatch time;
} Stratum;

// One trial of a variant. Each pair is a launch of the original and the next, of the variant.
typedef struct Turns {
    Stopwatch pairs[TRIAL_PAIRS][2];
} Turns;

// The first that --check found.
typedef struct Difference {
    uint32_t argument;
    uint64_t index;
    bool is_float;
    double expected, found;
} Difference;

// One kernel of one source, on one kind of device.
typedef struct Tally {
    Counter launches, outcomes[OUTCOME_COUNT];
    Stopwatch time;
    _Atomic Hindrance hindrance;

    // A hash of each argument's first value, and whether another has been seen.
    Counter first_values[MAX_WATCHED_ARGUMENTS], first_sizes;
    Counter varying_arguments; // a bit for each
    _Atomic bool sizes_vary;
    Counter first_global[3], global_step[3]; // the step is as in a LaunchHint

    // For capture:
    Counter stratum_count;
    Stratum strata[MAX_STRATA];

    // For run: launches that the variant could take, and those of them that were turns in a trial.
    Counter candidates, turns_taken;
    Turns trials[MAX_TRIALS];
    Counter checks_same, checks_different, checks_inconclusive;
    Difference difference;
} Tally;

typedef enum TimingPolicy { TIME_NOTHING, TIME_SOME_LAUNCHES, TIME_EVERYTHING } TimingPolicy;

// clopt sets the plain members before the program starts.
typedef struct Ledger {
    bool captures, checks;
    TimingPolicy timing;
    uint64_t data_limit; // bytes
    Counter data_saved;

    Counter processes, untracked_launches;
    Counter overhead; // nanoseconds for which the layer held the program up
    Stopwatch transfers;
    Tally tallies[MAX_TALLIES];
} Ledger;

// Of all its launches, estimated from those that were timed.
double tally_seconds(const Tally *tally);
bool tally_argument_varies(const Tally *tally, uint32_t index);

#endif
