// The parts of `swap`, which swap.c explains.
#ifndef CLOPT_PASSES_TRANSFORM_SWAP_SWAP_H
#define CLOPT_PASSES_TRANSFORM_SWAP_SWAP_H

#include "passes/analysis/polynomial.h"
#include "passes/framework/pass.h"

void swap_dimensions(PassRun *run);
void swap_loops(PassRun *run);

// How badly the accesses below `root` suit memory if `fastest`, a global id or a loop's counter, is
// what changes from one to the next. Only the order of two such costs means anything.
int64_t swap_cost(PassRun *run, const Node *root, Atom fastest);

#endif
