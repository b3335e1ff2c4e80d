// Paths that are written in one file and must still lead to the same place from another.
#ifndef CLOPT_BACKEND_LAUNCH_PATH_H
#define CLOPT_BACKEND_LAUNCH_PATH_H

#include "frontend/support/text.h"

// The folder that holds a file: "." for a bare name.
const char *path_parent(Context *cx, const char *path);

// `path`, which leads from the folder of the file `from`, as it leads from that of the file `to`.
// NULL stands for the current folder. An absolute path stays as it is.
const char *path_move(Context *cx, const char *path, const char *from, const char *to);

#endif
