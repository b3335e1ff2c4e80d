// Tunes the kernels of a capture, one round for each.
#ifndef CLOPT_DRIVER_PLAN_ROUNDS_H
#define CLOPT_DRIVER_PLAN_ROUNDS_H

#include "driver/plan/captured.h"

// Gives each kernel a winner or a note. Fails only if the device refuses every one of them.
void rounds_tune(Job *job, Captured *captured);

// The one request that holds the winners of all kernels of that source. It has no steps if there
// are none.
RewriteRequest rounds_request(Context *cx, const Captured *captured, const char *source);

#endif
