// Spacers: stores to a volatile variable, which keep a basic block that LLVM would merge away.
//
// PoCL 5 crashes while it compiles two shapes, and PoCL 6 on the first, for want of such a block:
//
//     if (u) { ...; barrier(); }       Values that meet after the `if` are restored at the end of
//                                      the arm, but a block of only a barrier has no place for
//                                      that.
//
//     for (...) {                      Each arm's ways out are gathered in a block of their own.
//         if (c) { ...; if (a) ...; }  That leaves none for the outer `if`, whose block is then
//         else { ...; if (b) ...; }    unreachable, and in a loop is taken for an exit of the
//         barrier();                   kernel.
//     }
//
// A spacer also follows each bare barrier (analysis/pocl/bare_barrier.h), written or implicit, and
// so shares its block.
#ifndef CLOPT_PASSES_REWRITE_SPACER_H
#define CLOPT_PASSES_REWRITE_SPACER_H

#include "passes/framework/pass.h"

// Ends an arm with a spacer wherever a pass has made or changed either shape, and adds one
// to the bare barriers of a changed function. That would hinder
// other passes, so it comes after them all.
void spacer_insert(PassRun *run);

#endif
