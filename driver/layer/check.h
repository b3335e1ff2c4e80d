// `run --check`: runs the original and the variant on copies of a launch's memory.
#ifndef CLOPT_DRIVER_LAYER_CHECK_H
#define CLOPT_DRIVER_LAYER_CHECK_H

#include "driver/layer/edition.h"

// Counts the result in the kernel's tally. The program's own memory is only read.
void check_launch(const Call *call, const Edition *edition, const NdRange *range);

#endif
