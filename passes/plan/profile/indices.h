// Tells the variables that hold indices, which neighbours can share, from those that hold data.
#ifndef CLOPT_PASSES_PLAN_PROFILE_INDICES_H
#define CLOPT_PASSES_PLAN_PROFILE_INDICES_H

#include "frontend/support/map.h"
#include "frontend/tree/symbol.h"

// Whether it only places the work-item: it follows from ids, arguments and the `indices` so far,
// and no loop carries it.
bool variable_is_index(const Node *variable, const Map *indices);

#endif
