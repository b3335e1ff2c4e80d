// Register pressure: how much a function keeps in its variables at one time.
#ifndef CLOPT_PASSES_PLAN_PROFILE_PRESSURE_H
#define CLOPT_PASSES_PLAN_PROFILE_PRESSURE_H

#include "frontend/support/map.h"
#include "frontend/tree/symbol.h"

// The most 32-bit words that are live at once, in the variables that are not among the `ignored`.
int pressure_of(Context *cx, const Node *function, const Map *ignored);

#endif
