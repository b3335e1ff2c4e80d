// Files that are written all or not at all.
#ifndef CLOPT_DRIVER_CLI_OUTPUTS_H
#define CLOPT_DRIVER_CLI_OUTPUTS_H

#include "frontend/support/text.h"

typedef struct Output {
    const char *path; // "-" is standard output
    Text text;
    const char *place;     // the file to replace, past any symbolic link; NULL for a stream
    const char *temporary; // while it exists
} Output;

typedef struct Outputs {
    const char *folder; // to create first, with those below it that files go to; or NULL
    VECTOR(Output) files;
} Outputs;

// Whether the path names something that can only be written to, and not replaced.
bool outputs_is_stream(const char *path);

// Copies the path and the text. Nothing is written yet.
void outputs_add(Context *cx, Outputs *outputs, const char *path, const Text *text);

// Fails, as outputs_commit() would, if the file could not be written now. It changes nothing.
void outputs_probe(Context *cx, const char *path);

// Writes all and flushes standard output, or fails and leaves the files as they were.
void outputs_commit(Context *cx, Outputs *outputs);

#endif
