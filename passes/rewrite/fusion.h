// Keeps a product fused with its sum when a pass has made both its factors constant.
#ifndef CLOPT_PASSES_REWRITE_FUSION_H
#define CLOPT_PASSES_REWRITE_FUSION_H

#include "frontend/tree/node.h"

// For a typed function that was marked by contraction_mark() before the pass.
void fusion_keep(Context *cx, Node *function);

#endif
