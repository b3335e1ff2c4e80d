// Wave-synchronous code that has no `volatile` to hold its accesses in order:
//
//     s[id] += s[id + 2];
//     s[id] += s[id + 1];      // loads what a neighbour has just stored, with no barrier between
//
// It races, but works while the driver keeps the order and the neighbours run in step. Even
// unrolling can end that.
#ifndef CLOPT_PASSES_ANALYSIS_LOCKSTEP_H
#define CLOPT_PASSES_ANALYSIS_LOCKSTEP_H

#include "frontend/tree/node.h"

// Such a load from local memory, in the function or one that it calls; or NULL. This looks for the
// idiom, and is no proof that there is a race or that there is none.
Node *lockstep_find_load(Context *cx, const Node *function);

#define LOCKSTEP_REASON                                                                            \
    "it may rely on work-items running in step, since it loads what a neighbour has stored with "  \
    "no barrier between"

#endif
