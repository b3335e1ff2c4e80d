// Splits and resolves file names.
#include "backend/paths.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_folder(Context *cx, const char *path) {
    return string_copy(cx, path, (size_t)(path_name(path) - path));
}

bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

const char *path_follow_links(Context *cx, const char *path) {
    char target[PATH_MAX];
    for (int i = 0; i < MOST_LINKS; i++) {
        ssize_t length = readlink(path, target, sizeof target);
        if (length <= 0)
            break;
        const char *folder = target[0] == '/' ? "" : path_folder(cx, path);
        path = string_format(cx, "%s%.*s", folder, (int)length, target);
    }
    return path;
}

// It ends in a slash. NULL if there is no such folder.
static const char *real_folder(Context *cx, const char *folder) {
    char resolved[PATH_MAX];
    if (!realpath(*folder ? folder : ".", resolved))
        return NULL;
    return string_format(cx, "%s%s", resolved, resolved[1] ? "/" : "");
}

static const char *without_last_slash(Context *cx, const char *folder) {
    return string_copy(cx, folder, strlen(folder) - 1);
}

const char *path_absolute_folder(Context *cx, const char *path) {
    const char *folder = path_folder(cx, path), *real = real_folder(cx, folder);
    if (real || !*folder || strlen(folder) >= PATH_MAX)
        return real ? real : folder;
    folder = without_last_slash(cx, folder);
    const char *parent = path_absolute_folder(cx, folder), *name = path_name(folder);
    if (!*name || strcmp(name, ".") == 0)
        return parent;
    if (strcmp(name, "..") == 0)
        return strlen(parent) > 1 ? path_folder(cx, without_last_slash(cx, parent)) : parent;
    return string_format(cx, "%s%s/", parent, name);
}

const char *path_absolute(Context *cx, const char *path) {
    path = path_follow_links(cx, path);
    return string_format(cx, "%s%s", path_absolute_folder(cx, path), path_name(path));
}

const char *path_for_diff(Context *cx, const char *path) {
    const char *absolute = path_absolute(cx, path), *here = path_absolute_folder(cx, "");
    return absolute + (string_starts_with(absolute, here) ? strlen(here) : *absolute == '/');
}
