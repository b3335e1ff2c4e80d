// Cleaning up after other passes, with the rules of `fold`.
#ifndef CLOPT_PASSES_TRANSFORM_FOLD_FOLD_H
#define CLOPT_PASSES_TRANSFORM_FOLD_FOLD_H

#include "passes/framework/pass.h"

// Simplifies, without remarks, what passes made or touched in the function, and the variables that
// became constant or dead through that. The author's other text stays. The function must be typed,
// and is typed again if anything changed.
void fold_tidy(PassRun *run);

#endif
