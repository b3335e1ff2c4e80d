// Splits and resolves file names.
#include "backend/paths.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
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
    return dot && strcmp(dot, extension) == 0;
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

// It ends in a slash. A folder that does not exist stays as it is.
static const char *resolve_folder(Context *cx, const char *folder) {
    char resolved[PATH_MAX];
    if (!realpath(*folder ? folder : ".", resolved))
        return folder;
    return string_format(cx, "%s%s", resolved, resolved[1] ? "/" : "");
}

const char *path_absolute(Context *cx, const char *path) {
    path = path_follow_links(cx, path);
    return string_format(cx, "%s%s", resolve_folder(cx, path_folder(cx, path)), path_name(path));
}

const char *path_for_diff(Context *cx, const char *path) {
    const char *absolute = path_absolute(cx, path), *here = resolve_folder(cx, "");
    return absolute + (string_starts_with(absolute, here) ? strlen(here) : *absolute == '/');
}
