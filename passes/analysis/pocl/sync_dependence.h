// Sync dependence: a variable is given only values that the whole group shares, and yet differs
// between work-items, because each has taken a path of its own.
//
//     int last = 0;
//     for (int j = 0; j < 4; j++) {
//         if (j > id)
//             break;
//         last = j;
//     }
//     barrier(CLK_LOCAL_MEM_FENCE);
//     out[id] = last;                  // PoCL gives one work-item's value to all
//
// PoCL keeps a single copy of what it takes for uniform. It sees through a plain `if`, but takes a
// loop's counter for uniform, and any block that a uniform test can lead to.
#ifndef CLOPT_PASSES_ANALYSIS_POCL_SYNC_DEPENDENCE_H
#define CLOPT_PASSES_ANALYSIS_POCL_SYNC_DEPENDENCE_H

#include "frontend/tree/node.h"

// Whether the function has barriers, and such a value of its own or of a helper may live across
// one. The function must be typed.
bool sync_dependence_crosses_barrier(Context *cx, const Node *function);

#endif
