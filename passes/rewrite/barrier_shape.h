// Keeps every pass from writing barrier code that PoCL miscompiles: see analysis/barrier_tails.h.
#ifndef CLOPT_PASSES_REWRITE_BARRIER_SHAPE_H
#define CLOPT_PASSES_REWRITE_BARRIER_SHAPE_H

#include "passes/analysis/barrier_tails.h"
#include "passes/framework/pass.h"

// `inherited` are the function's open branches from before the pass, which are the author's own.
// Closes any others with a barrier. Returns NULL, or else why the pass must be undone.
const char *barrier_shape_close(Context *cx, Node *function, const OpenBranches *inherited);

// PoCL 5 may crash on a barrier that ends an arm of an `if`, and on a divergent choice between two
// loops within a loop that has a barrier. Where a pass has made either, this adds a store that no
// compiler drops: after the barrier, or before the second loop. That would hinder other passes, so
// it comes after them all.
void barrier_shape_separate(PassRun *run);

#endif
