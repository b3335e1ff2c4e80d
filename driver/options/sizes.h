// The value of --sizes, KERNEL:GLOBAL[:LOCAL[:STEP]], as in blur:1920x1080:16x8. It says what a
// launch file would of a kernel's sizes, so that a script needs none.
#ifndef CLOPT_DRIVER_OPTIONS_SIZES_H
#define CLOPT_DRIVER_OPTIONS_SIZES_H

#include "passes/framework/settings.h"

LaunchHint sizes_parse(Context *cx, const char *text, Location location);
const char *sizes_spell(Context *cx, const LaunchHint *hint);

#endif
