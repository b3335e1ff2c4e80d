// PoCL gets much wrong in a stretch where a test chooses the next barrier (see barrier_choice.h),
// and those that it adds to a loop may be all that keeps the author's code out of such a stretch:
//
//     for (int j = 0; j < 4; j++)      // unrolled, this adds twice in a group that is 1 wide
//         out[4 * row + j] += 1;
//     for (int i = 0; i < n; i++)      // `0 < n` chooses
//         sum += in[i];
//
// So the loops beside a choice must stay loops. In a group that is 1 wide and has several rows,
// PoCL runs the first work-item through such a stretch twice, so there a choice beside an update of
// memory is right only by luck.
#ifndef CLOPT_PASSES_ANALYSIS_POCL_LOOP_BARRIERS_H
#define CLOPT_PASSES_ANALYSIS_POCL_LOOP_BARRIERS_H

#include "frontend/support/map.h"
#include "frontend/tree/node.h"

#define REMARK_NEEDED_LOOP                                                                         \
    "PoCL may need the barrier that it adds to a loop here; " REMARK_UNLESS_NO_POCL

typedef struct LoopBarriers {
    Map needed; // the loops that must stay
    size_t loops, choices, choices_beside_updates;
    bool may_have_columns; // false if the function never runs among barriers
} LoopBarriers;

// The function must be typed. Anything may stand before and behind a helper.
LoopBarriers loop_barriers_find(Context *cx, const Node *function);
// The functions with any of these effects that call it, or are it.
Nodes loop_barriers_hosts(Context *cx, const Node *function, unsigned effects);

#endif
