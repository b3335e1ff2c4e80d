// Cleaning up after other passes, with the rules of `fold`.
#ifndef CLOPT_PASSES_FOLD_FOLD_H
#define CLOPT_PASSES_FOLD_FOLD_H

#include "passes/pass.h"

// Simplifies, without remarks, what passes made or touched within `root` (the function, or a
// statement of it), and the variables that became constant or dead through that. The author's other
// text stays. The function must be typed, and is typed again if anything changed. Nodes within
// `root` may be replaced; so may `root`, unless it is the function or its body.
void fold_tidy(PassRun *run, Node *root);

#endif
