// Makes paths relative to another folder.
#include "backend/launch/path.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

const char *path_parent(Context *cx, const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return slash == path ? "/" : string_copy(cx, path, (size_t)(slash - path));
}

static const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// An absolute path that ends in a slash, with links resolved as far as the folder exists.
static const char *resolve_folder(Context *cx, const char *folder) {
    char resolved[PATH_MAX];
    if (realpath(folder, resolved))
        return string_format(cx, "%s%s", resolved, strcmp(resolved, "/") == 0 ? "" : "/");
    const char *parent = path_parent(cx, folder);
    if (strcmp(parent, folder) == 0 || strlen(folder) >= PATH_MAX)
        return string_format(cx, "%s/", folder);
    return string_format(cx, "%s%s/", resolve_folder(cx, parent), path_name(folder));
}

const char *path_move(Context *cx, const char *path, const char *from, const char *to) {
    if (path[0] == '/')
        return path;
    if (from && strchr(from, '/'))
        path = string_format(cx, "%.*s%s", (int)(path_name(from) - from), from, path);
    if (!to)
        return path;

    const char *start = resolve_folder(cx, path_parent(cx, to));
    const char *goal = resolve_folder(cx, path_parent(cx, path));
    size_t shared = 0;
    for (size_t i = 0; start[i] && start[i] == goal[i]; i++)
        if (start[i] == '/')
            shared = i + 1;
    Text moved = {0};
    for (const char *c = start + shared; *c; c++)
        if (*c == '/')
            text_put(cx, &moved, "../");
    text_printf(cx, &moved, "%s%s", goal + shared, path_name(path));
    return moved.length ? moved.bytes : ".";
}
