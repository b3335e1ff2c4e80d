// Times commands by their events, without ever waiting for one.
#ifndef CLOPT_DRIVER_LAYER_TIMER_H
#define CLOPT_DRIVER_LAYER_TIMER_H

#include "driver/layer/layer.h"

// Takes over a reference to the event. Its time will be added to `total` as that of `weight`
// commands, and once to `part` unless that is NULL.
void timer_watch(cl_event event, Stopwatch *total, uint64_t weight, Stopwatch *part);
// Reads and releases the events of all commands that have ended.
void timer_collect(void);
// Whether it holds a reference to the event.
bool timer_holds(cl_event event);

#endif
