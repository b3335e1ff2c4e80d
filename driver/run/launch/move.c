// Makes paths relative to another folder.
#include "driver/run/launch/move.h"

#include <string.h>

#include "backend/paths.h"

const char *move_path(Context *cx, const char *path, const char *from, const char *to) {
    if (path[0] == '/')
        return path;
    if (from)
        path = string_format(cx, "%s%s", path_folder(cx, from), path);
    if (!to)
        return path;

    const char *start = path_absolute_folder(cx, to), *goal = path_absolute_folder(cx, path);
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

BuildOptions move_options(Context *cx, const BuildOptions *options, const char *from,
                          const char *to) {
    const Strings *words = &options->words;
    BuildOptions moved = {0};
    for (size_t i = 0; i < words->count;) {
        const char *option[2] = {words->items[i], NULL};
        if (strcmp(option[0], "-include") == 0)
            option[1] = move_path(cx, words->items[i + 1], from, to);
        else if (string_starts_with(option[0], "-I"))
            option[0] = string_format(cx, "-I%s", move_path(cx, option[0] + 2, from, to));
        i += options_take(cx, &moved, option, option[1] ? 2 : 1, 0);
    }
    return moved;
}
