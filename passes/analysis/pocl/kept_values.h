// Values that a work-item may have chosen by two tests, and keeps past a barrier or a loop.
//
// PoCL can take such a value for one that the group shares (sync_dependence.h). That module tells
// the harmless ones apart by what they are made of; this one trusts none.
#ifndef CLOPT_PASSES_ANALYSIS_POCL_KEPT_VALUES_H
#define CLOPT_PASSES_ANALYSIS_POCL_KEPT_VALUES_H

#include "frontend/tree/node.h"

// Of a typed function in which no test chooses a barrier, and whose callees have none and no loop.
bool kept_values_may_be_chosen(Context *cx, const Node *function);

#endif
