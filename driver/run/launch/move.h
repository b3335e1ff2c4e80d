// Paths that are written in one file and must still lead to the same place from another.
#ifndef CLOPT_DRIVER_RUN_LAUNCH_MOVE_H
#define CLOPT_DRIVER_RUN_LAUNCH_MOVE_H

#include "frontend/options.h"

// `path`, which leads from the folder of the file `from`, as it leads from that of the file `to`.
// NULL stands for the current folder. An absolute path stays as it is.
const char *move_path(Context *cx, const char *path, const char *from, const char *to);
// The same for the paths of -I and -include.
BuildOptions move_options(Context *cx, const BuildOptions *options, const char *from,
                          const char *to);

#endif
