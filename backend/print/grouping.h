// Where a changed tree needs parentheses and braces to be read back as it is.
#ifndef CLOPT_BACKEND_PRINT_GROUPING_H
#define CLOPT_BACKEND_PRINT_GROUPING_H

#include "frontend/tree/node.h"

// Also true where compilers would warn about the lack: `a && b || c`, `a + b << c`.
bool grouping_needs_parentheses(const Node *parent, uint32_t index);
// For a declaration or a new loop with a pragma as a body, and for an `if` that would take its
// parent's `else`.
bool grouping_needs_braces(const Node *parent, uint32_t index);

#endif
