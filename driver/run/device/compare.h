// Compares what a kernel left in memory with what the original left.
#ifndef CLOPT_DRIVER_RUN_DEVICE_COMPARE_H
#define CLOPT_DRIVER_RUN_DEVICE_COMPARE_H

#include "driver/run/device/workspace.h"

// A sentence on how the buffer differs from the expected one, beyond the launch's tolerance, or
// NULL.
const char *compare_with_expected(Context *cx, Workspace *workspace, const Store *store);
// Whether the current contents are not the initial ones.
bool compare_is_changed(Context *cx, Workspace *workspace, const Store *store);

#endif
