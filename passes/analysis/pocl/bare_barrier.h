// Barriers that LLVM may leave alone in a basic block, whose branch differs between work-items:
//
//     if (n > 0) {
//         if (id + 16 < 32) ...;
//         barrier(CLK_LOCAL_MEM_FENCE);      // bare: `id < 16` is known from the line above
//         if (id < 16) ...;
//         ...
//         barrier(CLK_LOCAL_MEM_FENCE);
//     }
//
// From each barrier that a group may skip, PoCL walks back to the test that skips it, and adds
// another barrier behind that. It stops early at a bare barrier, even one that it has added, and so
// may add one to an arm that only some work-items take. The whole group then takes one work-item's
// answer.
#ifndef CLOPT_PASSES_ANALYSIS_POCL_BARE_BARRIER_H
#define CLOPT_PASSES_ANALYSIS_POCL_BARE_BARRIER_H

#include "frontend/tree/node.h"

typedef struct BareBarriers {
    Nodes written;  // their statements
    Nodes implicit; // the statements before which PoCL adds one
} BareBarriers;

// The function must be typed.
BareBarriers bare_barrier_find(Context *cx, const Node *function);

#endif
