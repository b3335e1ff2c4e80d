// Oclgrind drops a stray store and only logs it, so there its log stands in for the guards.
#ifndef CLOPT_DRIVER_RUN_DEVICE_OCLGRIND_H
#define CLOPT_DRIVER_RUN_DEVICE_OCLGRIND_H

#include "driver/run/device/device.h"

bool device_is_oclgrind(const DeviceInfo *info);
// Call it before the device's context is made, which is when Oclgrind opens its log.
void oclgrind_open_log(Context *cx, Device *device);
// Adds a sentence if a store has strayed since the last call. What Oclgrind would have printed
// becomes a note.
void oclgrind_check(Context *cx, Device *device, Strings *strays);

#endif
