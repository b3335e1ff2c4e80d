// Reads the indexes of captures and plans, which users may have moved, edited or mixed up.
#include "driver/session/folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "backend/paths.h"

const FolderKind capture_kind = {"capture", "capture.json", 1, "clopt capture"};
const FolderKind plan_kind = {"plan", "plan.json", 1, "clopt tune"};

const char *folder_path(Context *cx, const char *folder, const char *name) {
    return string_format(cx, "%s%s%s", folder, *path_name(folder) ? "/" : "", name);
}

const Json *folder_read_index(Context *cx, const char *folder, const FolderKind *kind) {
    const char *path = folder_path(cx, folder, kind->index);
    const Source *source = source_try_read(cx, path);
    if (!source)
        context_fail(cx, 0, "%s is no %s, such as '%s' writes: cannot read %s: %s", folder,
                     kind->noun, kind->maker, path, strerror(errno));
    const Json *index = json_read(cx, source);
    const double format = index_number(cx, index, "format");
    if (format < 1 || format > kind->format)
        context_fail(cx, json_member(index, "format")->location,
                     "this %s has format %g, and this clopt reads formats up to %d", kind->noun,
                     format, kind->format);
    return index;
}

const Json *folder_claim(Context *cx, const char *folder, const FolderKind *kind) {
    if (access(folder, W_OK) != 0 && errno != ENOENT)
        context_fail(cx, 0, "cannot write a %s to %s: %s", kind->noun, folder, strerror(errno));
    if (access(folder_path(cx, folder, kind->index), F_OK) == 0)
        return folder_read_index(cx, folder, kind);
    DIR *listing = opendir(folder);
    if (!listing && errno == ENOENT)
        return NULL;
    if (!listing)
        context_fail(cx, 0, "cannot write a %s to %s: %s", kind->noun, folder, strerror(errno));
    bool is_empty = true;
    for (const struct dirent *entry; is_empty && (entry = readdir(listing));)
        is_empty = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0;
    closedir(listing);
    if (!is_empty)
        context_fail(cx, 0, "%s holds files and is no %s; give -o a new or empty folder", folder,
                     kind->noun);
    return NULL;
}

static const Json *member_of_kind(Context *cx, const Json *object, const char *key, JsonKind kind,
                                  const char *description) {
    const Json *member = object->kind == VALUE_OBJECT ? json_member(object, key) : NULL;
    if (!member || member->kind != kind)
        context_fail(cx, member ? member->location : object->location, "'%s' must be %s", key,
                     description);
    return member;
}

const Json *index_list(Context *cx, const Json *object, const char *key) {
    return member_of_kind(cx, object, key, VALUE_LIST, "a list");
}

const char *index_string(Context *cx, const Json *object, const char *key) {
    return member_of_kind(cx, object, key, VALUE_STRING, "a string")->text;
}

double index_number(Context *cx, const Json *object, const char *key) {
    return strtod(member_of_kind(cx, object, key, VALUE_NUMBER, "a number")->text, NULL);
}

const char *index_file(Context *cx, const Json *object, const char *key) {
    const char *name = index_string(cx, object, key);
    if (strchr(name, '/') || !*name)
        context_fail(cx, json_member(object, key)->location,
                     "'%s' must be the name of a file in this folder", key);
    return name;
}
