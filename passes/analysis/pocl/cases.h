// Tests of which LLVM may make a `switch`. It takes three on one integer between the same barriers,
// but LLVM finds them in any spelling, and through helpers and unrolled loops:
//
//     if (is(c, 0)) ...;   if (!(c - 1)) ...;   if ((c & 2) && !(c & 1)) ...;
#ifndef CLOPT_PASSES_ANALYSIS_POCL_CASES_H
#define CLOPT_PASSES_ANALYSIS_POCL_CASES_H

#include "frontend/tree/node.h"

// Of a typed function and its callees.
bool cases_may_form_switch(Context *cx, const Node *function);

#endif
