// Code from which LLVM finds no way on: a loop without an exit, or a path that must be undefined,
// which takes the exit from the loop before it. PoCL takes either for a way out of the kernel, even
// if no work-item goes there.
#ifndef CLOPT_PASSES_ANALYSIS_POCL_DEAD_END_H
#define CLOPT_PASSES_ANALYSIS_POCL_DEAD_END_H

#include "frontend/tree/node.h"

// Of a typed function and its callees: whether a counted loop may be endless, an address or a test
// may be undefined, or a callee is unknown.
bool dead_end_may_exist(Context *cx, const Node *function);

#endif
