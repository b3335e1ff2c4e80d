// Writes a depfile. make and ninja agree on how to escape blanks, `#`, `:` and `$`. Where they
// disagree, make gets its way: it would miss a change in silence, while ninja takes a name that it
// misreads for a missing file, and only rebuilds too often. An absolute target is what CMake names:
// it reads the file itself, and must find that name as it stands. If make cannot read it so, a
// build that make runs gets both rules, and each reader passes over the other's.
#include "backend/host/depfile.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "backend/paths.h"
#include "frontend/preprocess/history.h"

typedef enum Role { ROLE_TARGET, ROLE_PLAIN } Role;

// make reads brackets as a pattern, and takes them as they stand only if that matches no file.
static bool matches_as_pattern(const char *path) {
    glob_t found;
    if (!strchr(path, '[') || glob(path, GLOB_NOSORT, NULL, &found) != 0)
        return false;
    globfree(&found);
    return true;
}

static void put_path(Context *cx, Text *out, const char *path, Role role) {
    // After a `;`, even an escaped one, make would take the rest for a command.
    if (strpbrk(path, "\r\n\t;") || (*path && path[strlen(path) - 1] == '\\'))
        context_fail(cx, 0, "a depfile cannot name '%s': make and ninja have no way to write it",
                     path);
    // make would find a home folder, or an assignment with no variable.
    if (*path == '~' || *path == '=')
        path = path_absolute(cx, path);
    const char *escaped = string_format(cx, " #:|%s%s", role == ROLE_TARGET ? "%" : "",
                                        matches_as_pattern(path) ? "[" : "");
    size_t backslashes = 0;
    for (; *path; path++) {
        // Backslashes are ordinary characters, but for those in front of a blank.
        for (; *path == ' ' && backslashes > 0; backslashes--)
            text_put(cx, out, "\\");
        backslashes = *path == '\\' ? backslashes + 1 : 0;
        if (*path == '=' && role == ROLE_TARGET)
            text_put(cx, out, "$(if ,,=)"); // or the rule would be an assignment
        else
            text_printf(cx, out, "%s%c",
                        *path == '$'             ? "$"
                        : strchr(escaped, *path) ? "\\"
                                                 : "",
                        *path);
    }
}

typedef struct Prerequisites {
    bool are_absolute;
    Strings paths;
    Map listed;
} Prerequisites;

static void add_prerequisite(Context *cx, Prerequisites *list, const char *path) {
    if (list->are_absolute && path[0] != '/')
        path = path_absolute(cx, path);
    if (map_add(cx, &list->listed, name_of(cx, path)))
        VECTOR_PUSH(cx, &list->paths, path);
}

static void put_rule(Context *cx, Text *out, const char *target, Role role, const Strings *paths) {
    put_path(cx, out, target, role);
    // make takes `target: a=b` for an assignment, but not after a word that expands to nothing.
    const bool needs_filler = role == ROLE_TARGET && paths->count && strchr(paths->items[0], '=');
    text_put(cx, out, needs_filler ? ": $<" : ":");
    FOR_EACH (path, paths) {
        text_put(cx, out, " \\\n  ");
        put_path(cx, out, *path, ROLE_PLAIN);
    }
    text_put(cx, out, "\n");
}

void depfile_append(Context *cx, const char *target, const Strings *extra, bool with_phony_rules,
                    Text *out) {
    // CMake names an absolute target, and would read relative paths from another folder.
    Prerequisites list = {.are_absolute = target[0] == '/'};
    if (strcmp(cx->tokens->main->path, "<stdin>") != 0)
        add_prerequisite(cx, &list, cx->tokens->main->path);
    const size_t sources = list.paths.count;
    FOR_EACH (header, &cx->tokens->history->header_list)
        add_prerequisite(cx, &list, (*header)->source->path);
    FOR_EACH (path, extra)
        add_prerequisite(cx, &list, *path);

    const bool has_two_spellings = list.are_absolute && strpbrk(target, "=%");
    const bool is_run_by_make = getenv("MAKELEVEL") != NULL;
    if (has_two_spellings)
        put_rule(cx, out, target, ROLE_PLAIN, &list.paths);
    if (!has_two_spellings || is_run_by_make)
        put_rule(cx, out, target, ROLE_TARGET, &list.paths);
    else // ninja would refuse a second target
        context_report(cx, SEVERITY_WARNING, 0,
                       "because of the '=' or '%%' in %s, its depfile suits only CMake and ninja; "
                       "for make, let make run clopt",
                       target);
    const Role role = list.are_absolute && !is_run_by_make ? ROLE_PLAIN : ROLE_TARGET;
    for (size_t i = sources; with_phony_rules && i < list.paths.count; i++)
        put_rule(cx, out, list.paths.items[i], role, &(Strings){0});
}
