// The places at which, to PoCL, a test chooses the next barrier. In a kernel with barriers it adds
// one to each innermost loop that the whole group runs alike, so loops count as barriers do.
//
// Every test counts as one that the group may share. LLVM folds many that seem to differ between
// work-items, such as the first of `for (uint q = id & ~3; q <= id; q++)`.
#ifndef CLOPT_PASSES_ANALYSIS_POCL_BARRIER_CHOICE_H
#define CLOPT_PASSES_ANALYSIS_POCL_BARRIER_CHOICE_H

#include "frontend/tree/node.h"

typedef enum BarrierChoice {
    CHOICE_NONE,
    CHOICE_WRITTEN, // a jump, a loop of unknown trips, or a test around a loop or a barrier
    CHOICE_LIFTED,  // a test in a loop, which LLVM may turn into a test around two loops
} BarrierChoice;

// Of a typed node; of a call, by what the callee holds. `is_in_loop` says that a loop around it
// may lift it.
BarrierChoice barrier_choice_of(Context *cx, const Node *node, bool is_in_loop);
// Whether it is a loop out of which LLVM may lift tests.
bool barrier_choice_may_lift(Context *cx, const Node *node);
// Whether it branches on a value that is no constant, and is no loop.
bool barrier_choice_is_test(const Node *node);
// Whether it is a loop that LLVM leaves one. It may get a barrier, or keep one from the loop
// around.
bool barrier_choice_is_stop(Context *cx, const Node *node);
// Whether the code or its callees hold a barrier, or such a loop.
bool barrier_choice_may_stop(Context *cx, const Node *code);

#endif
