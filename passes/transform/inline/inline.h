// Inlining, for passes that need a helper's code in their own function.
#ifndef CLOPT_PASSES_TRANSFORM_INLINE_INLINE_H
#define CLOPT_PASSES_TRANSFORM_INLINE_INLINE_H

#include "passes/analysis/effects.h"
#include "passes/framework/pass.h"

// Puts the callee's body in place of a call in run->function, which is typed before and after. The
// statement that held the call may be replaced, but no other. Returns false, with the reason and no
// change, if it cannot.
bool inline_call(PassRun *run, Node *call, const char **obstacle);
// The same for each call that may have one of the effects, while the function has at most `largest`
// nodes. A call that cannot be inlined stays.
void inline_calls_with(PassRun *run, Effects effects, size_t largest);

#endif
