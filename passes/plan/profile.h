// What the planner knows about a kernel: its launch, its streams of memory accesses and its work.
// These are estimates. They guide choices, and the passes find their own proofs.
#ifndef CLOPT_PASSES_PLAN_PROFILE_H
#define CLOPT_PASSES_PLAN_PROFILE_H

#include "passes/analysis/group.h"

enum { X, Y };                               // dimensions
enum { ALONG_X = 1 << X, ALONG_Y = 1 << Y }; // and their bits in a set

// Loads, or stores, of one work-item that lie side by side and move together, as a[i - 1], a[i]
// and a[i + 1] do. Distances are in bytes.
typedef struct Stream {
    const Node *node;   // the first access
    const Node *loop;   // the innermost around it, or NULL
    const Symbol *root; // or NULL
    AddressSpace space;
    bool stores;
    bool is_masked;       // under a branch that the data decide
    bool is_scalar;       // a member, or not affine in x: lanes must access it one by one
    bool is_reused;       // one of its cells is read several times, so it is held in a register
    bool follows_row;     // another stream reads what this one reads a row earlier
    bool moves_with_data; // from one trip of `loop` to the next
    int bytes;            // of one access
    int turn;             // how often the kernel had gone from loads to stores, or back, before it
    int columns;          // cells
    double start, span;
    double runs;                   // how often one work-item accesses each column
    double step[GROUP_DIMENSIONS]; // to the next work-item
    Dimensions irregular;          // in which it moves with the data, and `step` means nothing
    double trip_step, trips;       // of `loop`; without one, 0 and 1
    double outer_step;             // of the loop around `loop`
    double footprint, extent;      // over the launch: the bytes touched, and from first to last
} Stream;

typedef VECTOR(Stream) Streams;

// Counts are for one work-item, each as often as it runs.
typedef struct Work {
    double arithmetic; // operations on data
    double serial;     // those that have no vector form: images, inexact built-ins, divergent loops
    double masked;     // the serial ones that only a divergent loop makes so
    double roots;      // the serial ones of square roots, for which a CPU has an instruction
    double assembled;  // scalars that are put together into vectors
    double divisions;  // that have no vector form, of indices too
    double wide;       // those on 64-bit integers
    double addressing; // on ids, counters and arguments, which neighbours can share
    double barriers, image_reads, image_writes, global_atomics, local_atomics;
} Work;

// What a trip of a loop waits for from the one before.
typedef enum Recurrence {
    RECURRENCE_REDUCTION, // at most reductions, which a compiler may regroup
    RECURRENCE_INTEGER,
    RECURRENCE_FLOAT, // which takes several cycles
} Recurrence;

// A loop, with its trips each time that it runs.
typedef struct LoopProfile {
    const Node *loop;
    double trips, runs; // the second counts the runs of its body in one work-item
    Work work;          // the part of the kernel's that it holds
    bool is_innermost;
    Recurrence recurrence; // if it is the innermost
} LoopProfile;

typedef struct Profile {
    // The launch. Without a launch file the sizes are guesses, and any factor is taken to divide.
    bool has_sizes, has_group;
    int64_t global[GROUP_DIMENSIONS];
    GroupShape group;
    Dimensions dimensions; // in which it asks for an id
    bool observes_group;

    Streams streams;
    VECTOR(LoopProfile) loops;
    Work work;
    double memory_bytes; // that cross the bus, if caches catch all reuse
    double size;         // of the code, in operations

    bool has_guard;          // an `if` on the place along x
    bool has_border_test;    // that sends some work-items of a row to a fallback
    bool has_divergent_loop; // whose trips differ between neighbours
    bool has_own_bound;      // a counted loop whose end differs within a group that it observes
    bool spills_arrays;      // a private array is indexed at run time
    bool takes_absolute;     // of an integer
    bool is_too_large;       // to be looked at, so nothing else is known
    int live_words;          // the most 32-bit words of data in variables at one time
    int64_t private_bytes, local_bytes; // in arrays
} Profile;

// `hint` may be NULL.
Profile profile_of(Context *cx, const Settings *settings, const Node *kernel,
                   const LaunchHint *hint, bool observes_group);

// Work-items in the launch.
double profile_items(const Profile *profile);

// Whether neighbours along the dimension take neighbouring cells, and leave none out.
bool stream_is_dense(const Stream *stream, int dimension);
// Whether neighbours along x take one cell each, which a vector can move together.
bool stream_has_vector_form(const Stream *stream);
// Whether one work-item takes several cells in a row, which no neighbour takes.
bool stream_is_record(const Stream *stream);
// Whether neighbours take the same cells.
bool stream_is_shared(const Stream *stream, int dimension);

#endif
