// Makes paths relative to another folder.
#include "backend/launch/move.h"

#include <string.h>

#include "backend/paths.h"
#include "frontend/options.h"

// From the root, and ending in a slash.
static const char *folder_of(Context *cx, const char *path) {
    const char *folder =
        path_folder(cx, path_absolute(cx, string_format(cx, "%s.", path_folder(cx, path))));
    // One that does not exist yet comes back as it was.
    return *folder == '/'
               ? folder
               : string_format(cx, "%s%s", path_folder(cx, path_absolute(cx, ".")), folder);
}

const char *move_path(Context *cx, const char *path, const char *from, const char *to) {
    if (path[0] == '/')
        return path;
    if (from)
        path = string_format(cx, "%s%s", path_folder(cx, from), path);
    if (!to)
        return path;

    const char *start = folder_of(cx, to), *goal = folder_of(cx, path);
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

const char *move_options(Context *cx, const char *options, const char *from, const char *to) {
    Strings words = options_split(cx, options);
    BuildOptions moved = {0};
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i], *before = i ? words.items[i - 1] : "";
        if (strcmp(before, "-I") == 0 || strcmp(before, "-include") == 0)
            word = move_path(cx, word, from, to);
        else if (string_starts_with(word, "-I") && word[2])
            word = string_format(cx, "-I%s", move_path(cx, word + 2, from, to));
        VECTOR_PUSH(cx, &moved.words, word);
    }
    return options_to_string(cx, &moved);
}
