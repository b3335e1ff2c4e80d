// The block of merged items in exact arithmetic: a value is a polynomial in the first item's atoms,
// and in an item's offsets from that one.
#ifndef CLOPT_PASSES_TRANSFORM_MERGE_ANALYSIS_BLOCK_H
#define CLOPT_PASSES_TRANSFORM_MERGE_ANALYSIS_BLOCK_H

#include "passes/analysis/bounds.h"
#include "passes/transform/merge/analysis/joint.h"

typedef struct Block {
    Joint *joint;
    Bounds bounds;
    Polynomial offsets[GROUP_DIMENSIONS];
    AtomRanges extents;
    Provisos provisos; // of the values that were read
    // Set it if all that matters is whether values wrap. They may then also change with the trips
    // of loops that follow the joint's start.
    bool is_for_wraps;
    Nodes loops; // whose counters have an extent, which covers all the items
} Block;

Block block_for(Joint *joint);

// Each is not valid if it cannot be told where the test stands.
Polynomial block_value(Block *block, const Node *expression, const Type *type);
Polynomial block_polynomial(Block *block, Polynomial value);

// The bounds so far, and that none of the values that were read wraps; or NULL.
Node *block_test(Block *block);

#endif
