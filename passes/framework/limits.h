// What keeps the cost of the passes in proportion to their input.
#ifndef CLOPT_PASSES_FRAMEWORK_LIMITS_H
#define CLOPT_PASSES_FRAMEWORK_LIMITS_H

#include "frontend/tree/node.h"

// Many analyses read a statement once for each level around it.
enum { MAX_NESTING = 64 };

// How many branches, loops and blocks lie around the innermost statement.
int limits_nesting(const Node *root);
// The same, where each `else if` and each ?: is a level too.
int limits_nesting_with_arms(const Node *root);

// Memory is not given back while a file is rewritten, so a file of many kernels may take more.
void limits_grant_memory(Context *cx, size_t kernels);
// Whether enough is left for another step, and for printing after it.
bool limits_leave_memory(const Context *cx);

#endif
