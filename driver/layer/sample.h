// What `capture` does at each launch.
#ifndef CLOPT_DRIVER_LAYER_SAMPLE_H
#define CLOPT_DRIVER_LAYER_SAMPLE_H

#include "driver/layer/routine.h"

// Notes what varies, and saves the launch if no saved one stands for it. Returns the stratum that
// it belongs to, or NULL if none of the kernel's launches could be saved.
Stratum *sample_launch(const Call *call);

#endif
