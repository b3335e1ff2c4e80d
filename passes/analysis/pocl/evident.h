// Tests that evidently differ between work-items, even to PoCL.
//
// uniformity.h proves the opposite, and a test that it cannot prove uniform may still be so to
// PoCL, which sees it after LLVM's optimizer:
//
//     const int begin = 4 * id, end = begin + n;
//     for (int i = begin; i < end; i++) ...        // the whole group makes n trips
//     if (id % 16 < 16) ...
#ifndef CLOPT_PASSES_ANALYSIS_POCL_EVIDENT_H
#define CLOPT_PASSES_ANALYSIS_POCL_EVIDENT_H

#include "passes/analysis/uniformity.h"

// What is known of one typed function.
typedef struct Evidence Evidence;

const Evidence *evident_prepare(Context *cx, const Node *function, const Uniformity *uniformity);
// Whether work-items disagree about a test.
bool evident_test(const Evidence *evidence, const Node *test);
// Whether they disagree about a loop's trips, or about a test around the node that a pass wrote.
// The author's never count there: LLVM drops a test if one answer would lead to undefined
// behaviour.
bool evident_control(const Evidence *evidence, const Node *node);

#endif
