// The output of `clopt launch`.
#ifndef CLOPT_DRIVER_RUN_LAUNCH_STARTER_H
#define CLOPT_DRIVER_RUN_LAUNCH_STARTER_H

#include "frontend/tree/node.h"

// A launch file to start from, with placeholders for what only the host knows. It will be saved as
// `path`.
Text starter_spell(Context *cx, const Node *kernel, const char *source, const char *path);

#endif
