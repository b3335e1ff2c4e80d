// Keeps every pass from writing barrier code that PoCL miscompiles: see
// analysis/pocl/barrier_tails.h.
#ifndef CLOPT_PASSES_REWRITE_BARRIER_SHAPE_H
#define CLOPT_PASSES_REWRITE_BARRIER_SHAPE_H

#include "passes/analysis/pocl/barrier_tails.h"
#include "passes/framework/workaround.h"

// `inherited` are the function's open branches from before the pass, which are the author's own.
// Closes any others with a barrier. Returns NULL, or else why the pass must be undone.
const char *barrier_shape_close(Context *cx, Node *function, const OpenBranches *inherited);

// Closes the author's own, at the kernel's end. An added barrier would hinder other passes, so this
// waits for them all.
extern const Workaround workaround_seal;
// Leaves a kernel alone whose barriers PoCL compiles right only by luck, unless they all go.
extern const Workaround workaround_tangle;
// Likewise one that only luck keeps right in a group that is 1 wide, unless its rule excludes
// those.
extern const Workaround workaround_column;

#endif
