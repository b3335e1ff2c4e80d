// Open branches (barrier_tails.h) within a statement that seems to differ between work-items, where
// no barrier could close them. The tests around a loop in it may be uniform to PoCL, and another
// may then come between that loop and their join, or have its ways out threaded through it:
//
//     for (int i = 0;; i++) {
//         if (i >= n) {                // the whole group leaves here,
//             if (sum < 0) break;      // so this stands behind the loop
//             out[id] = sum;
//             break;
//         }
//         sum += in[id + i];
//     }
#ifndef CLOPT_PASSES_ANALYSIS_POCL_HIDDEN_JOIN_H
#define CLOPT_PASSES_ANALYSIS_POCL_HIDDEN_JOIN_H

#include "passes/analysis/uniformity.h"

// `stop` is a part of `whole` at which PoCL may have a barrier: a loop, or a call.
bool hidden_join_may_follow(Context *cx, const Uniformity *uniformity, const Node *stop,
                            const Node *whole);

#endif
