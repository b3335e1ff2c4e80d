// Which of a kernel's arguments and sizes change from launch to launch.
#ifndef CLOPT_DRIVER_LAYER_VARIATION_H
#define CLOPT_DRIVER_LAYER_VARIATION_H

#include "driver/layer/routine.h"

// Adds a launch to what the kernel's tally says of that.
void variation_note(const Call *call);

#endif
