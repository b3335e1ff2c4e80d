// What an expression comes to in a typical work-item, in its neighbours, and on the next trips of
// the loops around it. The affine analysis gives the polynomial; this puts in the launch file's
// values, or guesses. So a border test or a division counts as it falls out inside the range.
#ifndef CLOPT_PASSES_PLAN_PROFILE_SAMPLE_H
#define CLOPT_PASSES_PLAN_PROFILE_SAMPLE_H

#include "frontend/support/map.h"
#include "passes/analysis/group.h"
#include "passes/analysis/loop.h"

// The directions in which a value can move: the ids, then the loops from the outermost.
enum { SAMPLED_LOOPS = 4, DIRECTIONS = GROUP_DIMENSIONS + SAMPLED_LOOPS };

typedef struct Sample {
    double here, there[DIRECTIONS];
    unsigned irregular; // a bit for each direction in which it changes with the data
    unsigned bent;      // likewise where it is not affine, though it may move evenly here
    bool is_guessed;    // an argument went into it whose value is not known
    const Symbol *root; // of an address, if known
} Sample;

typedef struct Sampler {
    Context *cx;
    const LaunchHint *hint; // or NULL
    const int64_t *global, *group;
    Map known; // from a symbol or an opaque node to its Sample
    Map counters;
    int depth;
    bool in_helper; // whose parameters are known, and may point into a buffer
} Sampler;

// Of an integer or a pointer. For any other expression only sample_variation() means anything.
Sample sample_of(Sampler *sampler, const Node *expression);
// In bytes from the root.
Sample sample_address(Sampler *sampler, const Node *lvalue);
// left + scale * right.
Sample sample_add(Sample left, Sample right, double scale);

// Lets the counter move in the direction of a loop at that depth. Returns its stride.
double sample_enter_loop(Sampler *sampler, const CountedLoop *counted, int depth);

// How much it grows from one work-item, or one trip, to the next.
double sample_step(const Sample *sample, int direction);
// A bit for each direction in which it changes.
unsigned sample_variation(const Sample *sample);

#endif
