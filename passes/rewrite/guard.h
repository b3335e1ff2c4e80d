// A test that is gathered piece by piece, to be made just before some code.
#ifndef CLOPT_PASSES_REWRITE_GUARD_H
#define CLOPT_PASSES_REWRITE_GUARD_H

#include "passes/analysis/loop.h"

// All must hold. Each is evaluated only if those before it did. A zeroed guard always holds.
typedef Nodes Guard;

// Leaves out a test that is already there, or is constant and true.
void guard_add(Context *cx, Guard *guard, Node *test);
// NULL if there is nothing to test.
Node *guard_build(Context *cx, const Guard *guard);

// What the counter will be on the first trip, as an expression for just before the loop; or NULL.
Node *guard_first_value(Context *cx, const CountedLoop *counted);
// Whether a loop will make a trip at all, likewise: `n > 0` for `for (int k = 0; k < n; k++)`.
Node *guard_entry_test(Context *cx, const Node *loop);

#endif
