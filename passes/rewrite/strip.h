// Splitting a counted loop into one that takes several trips at a time, and the original for the
// trips left over:
//
//     int j = 0;
//     for (; j < (n & ~3); j += 4) ...
//     for (; j < n; j++) ...
#ifndef CLOPT_PASSES_REWRITE_STRIP_H
#define CLOPT_PASSES_REWRITE_STRIP_H

#include "passes/analysis/loop.h"
#include "passes/analysis/range.h"

typedef struct Strip {
    CountedLoop counted;
    int64_t trips; // taken at a time
    Node *test;    // that so many are left; NULL if none is ever left over
    Node *hints;   // for the loop over the strips; NULL unless the caller sets them
} Strip;

// Returns NULL if the loop can be split, else why not.
const char *strip_plan(Context *cx, Ranges *ranges, const CountedLoop *counted, int64_t trips,
                       Strip *result);
// The counter's value `ahead` trips later: `j + 2`.
Node *strip_counter(Context *cx, const Strip *strip, int64_t ahead);
// Puts the two loops in place of `loop`, whose hints go: the one planned for, or a copy of it.
// `body` does the work of all the trips of a strip, every update but the counter's included.
// Returns the last statement that stands in the loop's place.
Node *strip_apply(Context *cx, const Strip *strip, Node *loop, Node *body);

#endif
