// Tests at run time that stand in for `restrict`: that the memory which one access touches, over
// all the trips of a loop, lies apart from what another touches.
//
//     for (int k = 0; k < n; k++)        n > 0 && ((size_t)&c[i] < (size_t)&a[0] ||
//         c[i] += a[k];                            (size_t)&c[i] > (size_t)&a[n - 1])
#ifndef CLOPT_PASSES_REWRITE_OVERLAP_H
#define CLOPT_PASSES_REWRITE_OVERLAP_H

#include "passes/analysis/access.h"
#include "passes/analysis/range.h"
#include "passes/rewrite/guard.h"

enum { OVERLAP_MAX_PAIRS = 8 };

typedef struct Footprint Footprint;

// Neighbouring accesses, such as a[k - 1] and a[k + 1], share one stretch of memory.
typedef struct Reach {
    const Footprint *lowest, *highest;
} Reach;

// Set the first three members. To try something out, work on a copy.
typedef struct Overlap {
    Context *cx;
    Ranges *ranges;
    const Node *region; // a loop, or the first of some statements that change no variable
    size_t count;
    Reach pairs[OVERLAP_MAX_PAIRS][2];
} Overlap;

// Adds two accesses of the region to those that the test keeps apart. Returns NULL, or why not.
const char *overlap_require(Overlap *overlap, const Access *left, const Access *right);
// Adds the test, to be made just before the region. It is linear in whatever the indices are.
void overlap_guard(const Overlap *overlap, Guard *guard);

// A pointer to the first element that an access touches, as it is written; NULL for a call.
Node *overlap_pointer(Context *cx, const Access *access);

#endif
