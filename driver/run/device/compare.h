// Compares what a kernel left in memory with what the original left.
#ifndef CLOPT_DRIVER_RUN_DEVICE_COMPARE_H
#define CLOPT_DRIVER_RUN_DEVICE_COMPARE_H

#include "driver/run/device/workspace.h"

// A sentence for each buffer that differs from the expected one, beyond the launch's tolerance.
Strings compare_results(Context *cx, Workspace *workspace);
// A sentence for each buffer whose guard was written.
Strings compare_guards(Context *cx, Workspace *workspace);
// Whether the current contents are not the initial ones.
bool compare_is_changed(Context *cx, Workspace *workspace, const Store *store);

#endif
