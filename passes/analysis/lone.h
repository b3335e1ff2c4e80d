// Kernels in which one work-item does everything, as under `if (get_global_id(0) == 0)`.
#ifndef CLOPT_PASSES_ANALYSIS_LONE_H
#define CLOPT_PASSES_ANALYSIS_LONE_H

#include "frontend/tree/node.h"

// Whether all that a typed kernel stores, it stores where get_global_id(0) is 0.
bool lone_item_stores(Context *cx, const Node *kernel);

#endif
