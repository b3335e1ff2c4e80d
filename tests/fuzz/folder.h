// For the targets whose reader takes a folder. run.py gives each a current folder of its own.
#ifndef CLOPT_TESTS_FUZZ_FOLDER_H
#define CLOPT_TESTS_FUZZ_FOLDER_H

#include <stdio.h>

#include "driver/session/folder.h"
#include "tests/fuzz/target.h"

static void save_as_index(const Source *source, const FolderKind *kind) {
    FILE *file = fopen(kind->index, "wb");
    if (!file || fwrite(source->bytes, 1, source->length, file) != source->length || fclose(file))
        abort();
}

#endif
