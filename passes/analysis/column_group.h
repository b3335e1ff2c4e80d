// In a group that is one work-item wide and has several rows, PoCL runs the first work-item twice
// from a barrier to the next, if a test decides which barrier that is. It adds barriers to loops,
// so a loop may be all that keeps an update out of such a stretch:
//
//     for (int j = 0; j < 4; j++)      // unrolled, this would add twice
//         out[4 * row + j] += 1;
//     if (n > 5)
//         return;
//     barrier(CLK_LOCAL_MEM_FENCE);
#ifndef CLOPT_PASSES_ANALYSIS_COLUMN_GROUP_H
#define CLOPT_PASSES_ANALYSIS_COLUMN_GROUP_H

#include "frontend/tree/node.h"

// Whether a typed kernel asks about rows, and its groups may be one work-item wide.
bool column_group_is_possible(Context *cx, const Node *kernel);
// Whether it then relies on a loop in that way.
bool column_group_relies_on_loop(Context *cx, const Node *kernel);

#endif
