// When a callee's code can stand in its caller. An obstacle is what forbids it, or NULL.
#ifndef CLOPT_PASSES_TRANSFORM_INLINE_LEGALITY_H
#define CLOPT_PASSES_TRANSFORM_INLINE_LEGALITY_H

#include "passes/framework/pass.h"

// A variable of the caller that hides a name which the callee uses, or NULL.
Symbol *inline_hiding_variable(PassRun *run, const Node *call);

// Whether the callee's code would mean the same at the call.
const char *inline_callee_obstacle(PassRun *run, const Node *call);
// False if the call is a statement to itself, and not the value of a statement expression.
bool inline_value_is_used(const Node *call);
// Whether the call can run just before the statement that holds it.
const char *inline_hoisting_obstacle(const Node *call);

#endif
