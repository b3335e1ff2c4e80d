// What the original wrote to a buffer, and so how much an agreement with it can show.
#ifndef CLOPT_DRIVER_RUN_DEVICE_SURVEY_H
#define CLOPT_DRIVER_RUN_DEVICE_SURVEY_H

#include "driver/run/device/workspace.h"

typedef struct Writes {
    bool has_integer, has_finite, has_infinity, has_nan;
    bool is_within_tolerance; // a kernel that wrote nothing at all would agree
} Writes;

// For a store that the original has just changed. Also sets the store's floors.
Writes survey_writes(Context *cx, Workspace *workspace, Store *store);

#endif
