// Unified diffs, as `patch -p1` and `git apply` take them.
#ifndef CLOPT_BACKEND_DIFF_DIFF_H
#define CLOPT_BACKEND_DIFF_DIFF_H

#include "frontend/support/text.h"

// Appends nothing if the texts are equal. `path` is relative and has no "." or ".." in it.
void diff_append(Context *cx, const char *path, const Text *before, const Text *after, bool color,
                 Text *out);

#endif
