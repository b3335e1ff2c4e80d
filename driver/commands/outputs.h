// Files that are written all or not at all: each goes to a temporary file beside its place first.
#ifndef CLOPT_DRIVER_COMMANDS_OUTPUTS_H
#define CLOPT_DRIVER_COMMANDS_OUTPUTS_H

#include "frontend/support/text.h"

typedef struct StagedFile {
    const char *path;      // with symbolic links resolved
    const char *temporary; // NULL once it is gone
} StagedFile;

typedef struct Outputs {
    Context *owner; // holds the list
    VECTOR(StagedFile) files;
} Outputs;

// A failure is reported in `cx`. What cannot be replaced, such as a pipe, is written at once.
void outputs_stage(Context *cx, Outputs *outputs, const char *path, const Text *text);
void outputs_commit(Outputs *outputs);
// Removes whatever has not been committed.
void outputs_discard(Outputs *outputs);

#endif
