// The cost model behind -O2: which merge of work-items pays for a kernel with given features.
#ifndef CLOPT_PASSES_PLAN_MODEL_H
#define CLOPT_PASSES_PLAN_MODEL_H

#include "passes/plan/features.h"

// Factors of 1 merge nothing.
typedef struct MergeChoice {
    int64_t width;
    int64_t copies_x, copies_y;
    bool is_strided;
    bool fixes_group; // first, so that loops over the group's size can be unrolled
    bool serializes;
    bool packs; // afterwards: what one work-item accesses side by side becomes a vector
} MergeChoice;

// Whether a fast path without the border handling is expected to repay its test.
bool model_wants_interior(const Features *features, const Settings *settings);

MergeChoice model_choose(const Features *features, const Settings *settings);

#endif
