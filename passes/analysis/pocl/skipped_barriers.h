// The ways in which a group may skip a barrier. PoCL copies code and adds barriers for each, and
// where they mix, it miscompiles kernels by rules that the source does not show. These are plain:
//
//     if (u) return;           among the kernel's own statements
//     if (u) break;            among those of a loop that stands under no test
//     if (u) { barriers }      with no `else`, no jump and no other skip in it. It must end the
//                              kernel if a group may be one work-item wide and have several rows
#ifndef CLOPT_PASSES_ANALYSIS_POCL_SKIPPED_BARRIERS_H
#define CLOPT_PASSES_ANALYSIS_POCL_SKIPPED_BARRIERS_H

#include "frontend/tree/node.h"

// Of a typed function and its callees. In a helper no way is plain. Constant tests skip nothing.
bool skipped_barriers_are_plain(Context *cx, const Node *kernel);

#endif
