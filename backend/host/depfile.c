// Writes a depfile. make and ninja agree on how to escape blanks, `#`, `:` and `$`; only make
// can read `|`. After a `;`, even an escaped one, make would take the rest for a command.
#include "backend/host/depfile.h"

#include <string.h>

#include "backend/paths.h"
#include "frontend/preprocess/history.h"

static void put_path(Context *cx, Text *out, const char *path) {
    if (strpbrk(path, "\r\n\t;") || (*path && path[strlen(path) - 1] == '\\'))
        context_fail(cx, 0, "a depfile cannot name '%s': make and ninja have no way to write it",
                     path);
    size_t backslashes = 0;
    for (; *path; path++) {
        // Backslashes are ordinary characters, but for those in front of a blank.
        for (; *path == ' ' && backslashes > 0; backslashes--)
            text_put(cx, out, "\\");
        backslashes = *path == '\\' ? backslashes + 1 : 0;
        if (strchr(" #:$|", *path))
            text_put(cx, out, *path == '$' ? "$" : "\\");
        text_append(cx, out, path, 1);
    }
}

static void put_prerequisite(Context *cx, Text *out, Map *listed, bool is_absolute,
                             const char *path) {
    if (is_absolute && path[0] != '/')
        path = path_absolute(cx, path);
    if (!map_add(cx, listed, name_of(cx, path)))
        return;
    text_put(cx, out, " \\\n  ");
    put_path(cx, out, path);
}

void depfile_append(Context *cx, const char *target, const Strings *extra, Text *out) {
    Map listed = {0};
    // CMake names an absolute target, and would read relative paths from another folder.
    bool is_absolute = target[0] == '/';
    put_path(cx, out, target);
    text_put(cx, out, ":");
    if (strcmp(cx->tokens->main->path, "<stdin>") != 0)
        put_prerequisite(cx, out, &listed, is_absolute, cx->tokens->main->path);
    FOR_EACH (header, &cx->tokens->history->header_list)
        put_prerequisite(cx, out, &listed, is_absolute, (*header)->source->path);
    FOR_EACH (path, extra)
        put_prerequisite(cx, out, &listed, is_absolute, *path);
    text_put(cx, out, "\n");
}
