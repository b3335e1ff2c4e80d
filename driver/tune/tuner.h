// Tunes one kernel: runs the search on the pool, then a final among the fastest.
#ifndef CLOPT_DRIVER_TUNE_TUNER_H
#define CLOPT_DRIVER_TUNE_TUNER_H

#include "driver/tune/pool.h"

typedef struct Suggestion {
    const char *flag;
    double gain; // over the winner
} Suggestion;

typedef struct Tuning {
    Search *search;
    const Candidate *winner; // the original, unless another beat it clearly
    Timing original, best;   // side by side, on fresh inputs
    bool is_hasty; // the budget allowed no final, so these are single runs from the search
    VECTOR(Suggestion) suggestions;
} Tuning;

// Aims to be done by the deadline. Ctrl-C, which the caller has blocked, ends the search early.
Tuning tuner_run(Pool *pool, size_t kernel, double deadline);
// Fails unless the pipeline, which holds the winners of all kernels, is right for this one.
void tuner_confirm(Pool *pool, size_t kernel, const char *pipeline);

// The steps as they are shown to people.
const char *candidate_spell(Context *cx, const Candidate *candidate);

#endif
