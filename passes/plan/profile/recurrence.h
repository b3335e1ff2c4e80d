// What a loop carries from one trip to the next, which decides how its trips can overlap.
#ifndef CLOPT_PASSES_PLAN_PROFILE_RECURRENCE_H
#define CLOPT_PASSES_PLAN_PROFILE_RECURRENCE_H

#include "frontend/support/map.h"
#include "passes/plan/profile.h"

// The slowest among the loop's variables that are not among the `ignored`. With `may_regroup`, a
// reduction of floats is as good as one of integers.
Recurrence recurrence_of(Context *cx, const Node *loop, const Map *ignored, bool may_regroup);

#endif
