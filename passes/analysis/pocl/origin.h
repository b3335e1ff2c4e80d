// Whether the copies of a value that a pass makes may differ by what LLVM knows. A load from a
// buffer is unknown to it, whatever the address, unless the function has stored there.
#ifndef CLOPT_PASSES_ANALYSIS_POCL_ORIGIN_H
#define CLOPT_PASSES_ANALYSIS_POCL_ORIGIN_H

#include "passes/analysis/access.h"

typedef enum Origin {
    ORIGIN_ID = 1 << 0,     // a merge makes copies for neighbouring ids
    ORIGIN_CHANGE = 1 << 1, // unrolling makes copies for the values of a variable
    ORIGIN_ANY = ORIGIN_ID | ORIGIN_CHANGE,
} Origin;

// The Origin bits of a typed expression, given the accesses of its function.
unsigned origin_of(Context *cx, const Accesses *accesses, const Node *value);

#endif
