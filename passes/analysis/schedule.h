// Kernels that rely on how a device schedules work-items. OpenCL promises no forward progress and
// no lockstep, but spin locks and wave-synchronous code work on the devices they were written for.
// A pass that changes which work-items run side by side must leave such a kernel alone.
#ifndef CLOPT_PASSES_ANALYSIS_SCHEDULE_H
#define CLOPT_PASSES_ANALYSIS_SCHEDULE_H

#include "frontend/tree/node.h"

typedef struct ScheduleReliance {
    const char *reason; // NULL if there is none
    const Node *at;
} ScheduleReliance;

// These look into the function and all that it calls.
ScheduleReliance schedule_find_reliance(Context *cx, const Node *function);
// Whether a work-item may spin until another gives up a lock or sets a flag. This errs further: any
// loop counts that uses what an atomic or a volatile load saw.
bool schedule_may_spin(Context *cx, const Node *function);

#endif
