// Expressions that have no branch, but of which LLVM may make one. It makes a select of arithmetic
// on a value that has only two states, and a branch of a select whose answer it knows on one path:
//
//     bool is_set = true;
//     for (int i = 0; i < n; i++)
//         is_set = in[id + i] & 4;
//     out[id] = n * is_set;            // tests is_set, where the loop has run
#ifndef CLOPT_PASSES_ANALYSIS_POCL_LATENT_TEST_H
#define CLOPT_PASSES_ANALYSIS_POCL_LATENT_TEST_H

#include "frontend/tree/node.h"

// What would decide the branch, for a typed node; or NULL. The condition of a written test is none
// itself, nor is what the launch alone settles.
const Node *latent_test_of(const Node *node);

#endif
