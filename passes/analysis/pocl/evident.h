// Tests that evidently differ between work-items, so that PoCL adds no barrier to a loop under
// them.
//
// uniformity.h proves the opposite, and a test that it cannot prove uniform may still be so to
// PoCL, which sees it after LLVM's optimizer:
//
//     const int begin = 4 * id, end = begin + n;
//     for (int i = begin; i < end; i++) ...        // the whole group makes n trips
#ifndef CLOPT_PASSES_ANALYSIS_POCL_EVIDENT_H
#define CLOPT_PASSES_ANALYSIS_POCL_EVIDENT_H

#include "passes/analysis/uniformity.h"

// Whether a value differs. A helper's parameter does if it may, so ask about its arguments too.
bool evident_value(Context *cx, const Uniformity *uniformity, const Node *value);
// Whether work-items disagree about reaching a node; of a loop, also about its trips.
bool evident_control(Context *cx, const Uniformity *uniformity, const Node *node);

#endif
