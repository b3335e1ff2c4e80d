// Asks a device's own compiler about the macros that a source tests.
#ifndef CLOPT_DRIVER_RUN_DEVICE_PROBE_H
#define CLOPT_DRIVER_RUN_DEVICE_PROBE_H

#include "driver/run/device/device.h"
#include "frontend/options.h"
#include "frontend/support/source.h"
#include "passes/framework/settings.h"

// A device that is known, and not open.
typedef struct Probe {
    const OpenCL *cl;
    ListedDevice device;
} Probe;

// Opens the loader, and fails unless a device matches; see device_open().
Probe probe_find(Context *cx, const char *spec);
// For a device that the host holds. No loader is opened, and no layer sees the probe.
Probe probe_of_device(Context *cx, cl_device_id id);

// The `device_macros` of the options, and an answer for each other name or query that the source's
// preprocessing leaves to the device. It builds and runs a small kernel, in a context of its own,
// unless there is nothing to ask. A source that cannot be read is no failure here.
DeviceMacros probe_macros(Context *cx, const Probe *probe, const BuildOptions *options,
                          const Source *source);

// Gives the settings the target that fits the device, unless they keep theirs, and then the
// device's own limits and its driver's faults.
void probe_fit(Context *cx, const DeviceInfo *info, bool keeps_target, Settings *settings);

#endif
