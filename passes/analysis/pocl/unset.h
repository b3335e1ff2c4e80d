// Integers and pointers that may be read before they are set. LLVM ends a path that tests or
// follows one.
#ifndef CLOPT_PASSES_ANALYSIS_POCL_UNSET_H
#define CLOPT_PASSES_ANALYSIS_POCL_UNSET_H

#include "frontend/tree/node.h"

// Of a typed function: its private variables, and its result. Only assignments of the whole count.
bool unset_may_be_read(const Node *function, bool floats_matter);

#endif
