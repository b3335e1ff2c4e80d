// The sizes that are expected to pay for `tile` and `spread`.
#ifndef CLOPT_PASSES_PLAN_FAMILIES_TILE_SIZES_H
#define CLOPT_PASSES_PLAN_FAMILIES_TILE_SIZES_H

#include "passes/transform/tile/tiling.h"

// Fills in the sizes that are 0 in the request. The advisor does so for a step that is named.
void tile_propose_sizes(Tiling tiling, TileRequest *request);
extern const TileAdvisor tile_advisor;

// What a work-item holds in registers during a tiled loop: results, operands and the next cells.
int64_t tile_held_words(const Tiling *tiling);

#endif
