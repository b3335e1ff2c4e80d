// No list of what LLVM takes for undefined is complete. But it drops a path that leads there,
// unless a loop or a call with side effects lies on it. Nothing is undefined on a path that runs,
// so those are safest where they run unless the rest of the kernel is skipped with them.
#ifndef CLOPT_PASSES_ANALYSIS_POCL_ASIDE_H
#define CLOPT_PASSES_ANALYSIS_POCL_ASIDE_H

#include "frontend/tree/node.h"

// Of a typed kernel: whether one of them stands elsewhere.
bool aside_may_end_path(Context *cx, const Node *kernel);

#endif
