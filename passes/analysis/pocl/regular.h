// The kernels with barriers that PoCL compiles right whatever LLVM makes of their tests.
//
// The rest of this folder looks for shapes that go wrong, and may miss one. But each takes a test
// at which work-items part, and also a test that chooses the next barrier (barrier_choice.h) or a
// value that two tests choose (kept_values.h). A kernel is regular if it lacks the first, or both
// others:
//
//     for (int t = 0; t < n; t++) {                tile[id] = in[i];
//         tile[id] = in[t * 64 + id];              barrier(CLK_LOCAL_MEM_FENCE);
//         barrier(CLK_LOCAL_MEM_FENCE);            if (i < n)
//         ...                                          out[i] = tile[63 - id];
//
// A built-in that has branches or loops may hold any of them. Groups that are 1 wide have a rule of
// their own (loop_barriers.h).
#ifndef CLOPT_PASSES_ANALYSIS_POCL_REGULAR_H
#define CLOPT_PASSES_ANALYSIS_POCL_REGULAR_H

#include "frontend/tree/node.h"

// Of a typed function with barriers, and its callees.
bool regular_among_barriers(Context *cx, const Node *function);
// Whether all loops of a typed kernel and its callees are its own, count to a bound and have no
// other way out, and nothing else jumps but `return`. LLVM then keeps the nesting that is written.
bool regular_nesting(Context *cx, const Node *kernel);

#endif
