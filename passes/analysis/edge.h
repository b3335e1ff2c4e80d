// What `interior` and merging both know about code that handles the edge of a range. They prove
// different things from it: `interior` that one work-item is away from the edges on all trips of
// its loops, and merging that several work-items are, at one place.
#ifndef CLOPT_PASSES_ANALYSIS_EDGE_H
#define CLOPT_PASSES_ANALYSIS_EDGE_H

#include "frontend/sema/form.h"

// A guess about a constant that an id is compared with: whether most ids lie above it.
bool edge_is_lower(int64_t bound);

typedef struct EdgeGuess {
    bool is_lower;   // most ids lie above the bound
    bool is_evident; // it is a constant, or the test has a margin, as in `x + 1 < n` or `x < n - 1`
} EdgeGuess;

// Which edge a comparison of `id` with `bound` marks.
EdgeGuess edge_guess(const Node *id, const Node *bound);
// The expression, or the one that it names.
const Node *edge_meaning(const Node *expression);

// A call of min(), max() or clamp().
bool edge_is_limit(const Node *node);
// Whether the child `index` of such a call limits the value from above.
bool edge_is_upper_limit(const Node *call, uint32_t index);

#endif
