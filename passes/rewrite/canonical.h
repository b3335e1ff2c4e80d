// Loop canonicalization: other spellings of a counted loop become the one that passes read.
#ifndef CLOPT_PASSES_REWRITE_CANONICAL_H
#define CLOPT_PASSES_REWRITE_CANONICAL_H

#include "passes/framework/pass.h"

// In run->function, which has no goto, a counted `while` becomes a `for`, and a test with != one
// with < or >, where that is proven to be the same.
void canonical_loop_heads(PassRun *run);

// `if (test) jump; rest` becomes `if (!test) { rest }`, in a statement at whose end a jump of that
// kind has no effect: a loop's body for NODE_CONTINUE, a kernel's for NODE_RETURN.
void canonical_nest_jumps(Context *cx, Node *statement, NodeKind jump);

#endif
