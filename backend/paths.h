// File names.
#ifndef CLOPT_BACKEND_PATHS_H
#define CLOPT_BACKEND_PATHS_H

#include "frontend/support/text.h"

// What follows the last slash.
const char *path_name(const char *path);
// The rest: empty, or ending in a slash.
const char *path_folder(Context *cx, const char *path);
// The same, from the root and past any links. Folders that do not exist yet are taken as made.
const char *path_absolute_folder(Context *cx, const char *path);
// The extension is given with its dot, and matches in any case.
bool path_has_extension(const char *path, const char *extension);

// The file that a write to `path` would reach, whether or not it exists.
const char *path_follow_links(Context *cx, const char *path);
// The same, from the root, so that two names of one file compare equal.
const char *path_absolute(Context *cx, const char *path);
// The same, from the current folder if the file lies below it, and otherwise from the root but
// without the first slash. `git apply` takes no other form.
const char *path_for_diff(Context *cx, const char *path);

#endif
