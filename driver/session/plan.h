// A plan as `run` reads it.
#ifndef CLOPT_DRIVER_SESSION_PLAN_H
#define CLOPT_DRIVER_SESSION_PLAN_H

#include "driver/session/proposal.h"

// Reads all of it, so that a damaged plan fails before the program starts.
const Plan *plan_read(Context *cx, const char *folder);

// That the assumptions allow under which it was tuned.
double plan_tolerance(const Plan *plan);

// Offers a rewrite only if the source, its headers, its options and the device are the plan's.
Proposal plan_propose(Context *cx, const Plan *plan, const SeenKernel *kernel);

#endif
