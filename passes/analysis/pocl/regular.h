// The kernels with barriers that PoCL compiles right whatever LLVM makes of their tests.
//
// The rest of this folder looks for shapes that go wrong, and may miss one. But each takes a test
// that chooses the next barrier (barrier_choice.h), or a value that two tests choose
// (kept_values.h). Except in a group that is 1 wide, it also takes a test at which work-items part.
// A built-in that has branches or loops may hold any of these.
#ifndef CLOPT_PASSES_ANALYSIS_POCL_REGULAR_H
#define CLOPT_PASSES_ANALYSIS_POCL_REGULAR_H

#include "frontend/tree/node.h"

// Of a typed function with barriers, and its callees: whether work-items never part, as in a tiled
// product of sizes that divide, or no barrier and no kept value is chosen, as in a tiled transpose.
bool regular_among_barriers(Context *cx, const Node *function);
// Whether it holds a `switch`, two tests for equality with a constant, a union or a pointer to a
// private variable. PoCL takes a `default` that cannot be reached for a way out, crashes on a table
// of local addresses, and misses stores through such pointers.
bool regular_has_oddity(Context *cx, const Node *function);
// Whether all loops of a typed kernel and its callees are its own, count to a bound and have no
// other way out, and nothing else jumps but `return`. LLVM then keeps the nesting that is written.
bool regular_nesting(Context *cx, const Node *kernel);

#endif
