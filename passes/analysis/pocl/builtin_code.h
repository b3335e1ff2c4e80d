// What PoCL's library makes of a built-in. It is inlined before PoCL looks for barriers, so its
// tests count as the author's do.
#ifndef CLOPT_PASSES_ANALYSIS_POCL_BUILTIN_CODE_H
#define CLOPT_PASSES_ANALYSIS_POCL_BUILTIN_CODE_H

#include "frontend/tree/node.h"

typedef enum BuiltinCode {
    CODE_STRAIGHT,
    CODE_SELECTS,  // as `clamp` does. LLVM may make a branch of one, to lift it out of a loop
    CODE_BRANCHES, // as `maxmag` does; it may have loops too
} BuiltinCode;

// Straight for a node that calls no built-in.
BuiltinCode builtin_code_of(const Node *node);

#endif
