// Brings a stored launch file of format 1 up to what the reader takes.
#ifndef CLOPT_DRIVER_RUN_LAUNCH_FORMAT_1_H
#define CLOPT_DRIVER_RUN_LAUNCH_FORMAT_1_H

#include "frontend/support/source.h"

// The source itself, or a copy in UTF-8, which errors then quote.
const Source *launch_migrate(Context *cx, const Source *source);

#endif
