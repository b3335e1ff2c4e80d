// LLVM may thread paths that end in a statement with barriers through a test behind it, or give
// each its own copy of the test. The paths then join only past that test, which PoCL 3.1
// miscompiles:
//
//     bool is_done = false;
//     for (int t = 0; t < n; t++) {
//         barrier(CLK_LOCAL_MEM_FENCE);
//         is_done = tile[id] > 0;
//     }
//     if (is_done) ...;                // the whole group takes one work-item's answer
//
// It copies no barrier, so one behind the statement prevents that.
#ifndef CLOPT_PASSES_ANALYSIS_THREADING_H
#define CLOPT_PASSES_ANALYSIS_THREADING_H

#include "passes/analysis/uniformity.h"

// The branch behind a loop or an `if` that paths may be threaded through, or NULL. `last` is a
// branch that ends a loop's body, in which work-items may part, or NULL.
Node *threading_find(Context *cx, const Uniformity *uniformity, Node *statement, const Node *last);

#endif
