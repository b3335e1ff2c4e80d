// Barrier tails that PoCL 3.1 miscompiles, though OpenCL defines them.
//
//     if (n > 0) {                     // the same in the whole group
//         barrier(CLK_LOCAL_MEM_FENCE);
//         if (id < n)                  // an open branch: PoCL takes work-item 0's answer for all
//             out[id] = 1;
//     }
//
// Where paths join and only one has passed a barrier, PoCL copies the rest of the kernel for each
// edge into the join, and the whole group follows its first work-item into one copy. So a divergent
// branch must converge before the join, which only another barrier ensures. Not even that does if
// two of the paths end in one, since LLVM sinks them into the join. And in a kernel with barriers,
// PoCL adds one to each uniform loop.
//
// LLVM also makes such joins itself: it unswitches a loop that has no barrier on a divergent test,
// and if the group may leave that loop by `return` too, both copies lead to both places. For
// another way, see threading.h.
#ifndef CLOPT_PASSES_ANALYSIS_POCL_BARRIER_TAILS_H
#define CLOPT_PASSES_ANALYSIS_POCL_BARRIER_TAILS_H

#include "frontend/tree/node.h"

typedef struct OpenBranch {
    Node *statement; // an outermost statement in which work-items may part
    size_t branches; // how many places in it they may part at
    // Where its path ends: the jump, or the arm or body whose end it reaches. For a branch that may
    // be threaded, the statement before it. NULL if paths join in a helper or an expression, or by
    // `switch` or `goto`: no barrier closes such a function.
    Node *path_end;
} OpenBranch;

typedef VECTOR(OpenBranch) OpenBranches;

// The function must be typed. None if it has no barrier.
OpenBranches barrier_tails_find(Context *cx, const Node *function);
// Whether it is a loop, or a test of which LLVM may make no select.
bool barrier_tails_is_branch(const Node *node);
// The branches and loops of a statement, and of the functions that it calls.
size_t barrier_tails_count_branches(Context *cx, const Node *statement);

#endif
