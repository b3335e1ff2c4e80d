// What captures and plans have in common: a folder with an index in JSON that carries a format.
#ifndef CLOPT_DRIVER_SESSION_FOLDER_H
#define CLOPT_DRIVER_SESSION_FOLDER_H

#include "backend/json_text.h"
#include "driver/run/launch/json.h"

typedef struct FolderKind {
    const char *noun, *index; // "capture", "capture.json"
    int format;               // the one that is written, and the highest that is read
    const char *maker;        // the command that makes one
} FolderKind;

extern const FolderKind capture_kind, plan_kind;

const char *folder_path(Context *cx, const char *folder, const char *name);
// Fails, with a located error, unless the folder is of that kind and of a known format.
const Json *folder_read_index(Context *cx, const char *folder, const FolderKind *kind);
// Fails unless the folder is missing, empty or of that kind, so that no file of the user's is lost.
// Returns the old index, or NULL.
const Json *folder_claim(Context *cx, const char *folder, const FolderKind *kind);

// Each fails, at the object, if the member is missing or of another kind.
const Json *index_list(Context *cx, const Json *object, const char *key);
const char *index_string(Context *cx, const Json *object, const char *key);
double index_number(Context *cx, const Json *object, const char *key);
// The same for the name of a file in the folder itself.
const char *index_file(Context *cx, const Json *object, const char *key);

#endif
