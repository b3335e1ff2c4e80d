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
// The barriers that PoCL adds to a loop do as well as written ones. LLVM copies no barrier, so one
// behind the statement prevents that.
#ifndef CLOPT_PASSES_ANALYSIS_POCL_THREADING_H
#define CLOPT_PASSES_ANALYSIS_POCL_THREADING_H

#include "passes/analysis/uniformity.h"

// The branch that paths may be threaded through, behind a statement with barriers and branches; or
// NULL. `ends_in_branch` says that it is a loop, and work-items may part at the end of its body.
Node *threading_find(Context *cx, const Uniformity *uniformity, Node *statement,
                     bool ends_in_branch);

#endif
