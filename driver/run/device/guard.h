// Bytes on both sides of a buffer, which no kernel may change.
#ifndef CLOPT_DRIVER_RUN_DEVICE_GUARD_H
#define CLOPT_DRIVER_RUN_DEVICE_GUARD_H

#include "driver/run/device/workspace.h"

// For each side; 0 where there can be none.
size_t guard_bytes(const Device *device, const Argument *argument);
void guard_fill(Context *cx, Workspace *workspace, const Store *store);
// Adds a sentence for each side that was written.
void guard_check(Context *cx, Workspace *workspace, const Store *store, Strings *strays);

#endif
