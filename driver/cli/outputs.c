// Every file is first written in full under a temporary name beside its place. Then come the
// streams, which cannot be taken back, and only then are the files renamed.
#include "driver/cli/outputs.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "backend/paths.h"
#include "driver/cli/descriptor.h"

void outputs_add(Context *cx, Outputs *outputs, const char *path, const Text *text) {
    Output output = {.path = string_duplicate(cx, path)};
    text_append(cx, &output.text, text->bytes, text->length);
    VECTOR_PUSH(cx, &outputs->files, output);
}

static _Noreturn void fail_to_write(Context *cx, const char *path) {
    context_fail(cx, 0, "cannot write %s: %s", strcmp(path, "-") == 0 ? "standard output" : path,
                 strerror(errno));
}

static void write_and_close(Context *cx, const Output *output, int descriptor) {
    if (!descriptor_write(descriptor, output->text.bytes, output->text.length)) {
        int error = errno;
        close(descriptor);
        errno = error;
        fail_to_write(cx, output->path);
    }
    if (close(descriptor) != 0)
        fail_to_write(cx, output->path);
}

static mode_t default_mode(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

// /dev/stdout leads to a regular file if the shell redirected it, but must not replace that file.
bool outputs_is_stream(const char *path) {
    struct stat status;
    return strcmp(path, "-") == 0 || string_starts_with(path, "/dev/std") ||
           string_starts_with(path, "/dev/fd/") ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

static void write_temporary(Context *cx, Output *output) {
    if (outputs_is_stream(output->path))
        return;
    struct stat old;
    bool exists = stat(output->path, &old) == 0;
    if (exists ? access(output->path, W_OK) != 0 : errno != ENOENT)
        fail_to_write(cx, output->path);
    output->place = path_follow_links(cx, output->path);
    char *name = string_format(cx, "%s.clopt-XXXXXX", path_folder(cx, output->place));
    int descriptor = mkstemp(name);
    if (descriptor < 0)
        fail_to_write(cx, output->path);
    output->temporary = name;
    // Only root may give a file away, and some file systems have no modes; neither should stop us.
    if (exists && fchown(descriptor, old.st_uid, old.st_gid) != 0)
        old.st_mode &= ~(mode_t)(S_ISUID | S_ISGID);
    fchmod(descriptor, exists ? old.st_mode & 07777 : default_mode());
    write_and_close(cx, output, descriptor);
}

void outputs_probe(Context *cx, const char *path) {
    struct stat status;
    errno = EISDIR;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        fail_to_write(cx, path);
    Output output = {.path = path};
    write_temporary(cx, &output);
    if (output.temporary)
        unlink(output.temporary);
}

static void write_stream(Context *cx, const Output *output) {
    int descriptor = strcmp(output->path, "-") == 0 ? dup(STDOUT_FILENO)
                                                    : open(output->path, O_WRONLY | O_APPEND);
    if (descriptor < 0)
        fail_to_write(cx, output->path);
    write_and_close(cx, output, descriptor);
}

static void make_folders(Context *cx, const char *folder) {
    for (size_t end = 1, length = strlen(folder); end <= length; end++) {
        if (end < length && folder[end] != '/')
            continue;
        const char *part = string_copy(cx, folder, end);
        if (mkdir(part, 0777) != 0 && errno != EEXIST)
            context_fail(cx, 0, "cannot create %s: %s", part, strerror(errno));
    }
}

static void write_all(Context *cx, void *data) {
    Outputs *outputs = data;
    if (fflush(stdout) != 0 || ferror(stdout))
        fail_to_write(cx, "-");
    if (outputs->folder)
        make_folders(cx, outputs->folder);
    FOR_EACH (output, &outputs->files) {
        if (outputs->folder && string_starts_with(output->path, outputs->folder))
            make_folders(cx, path_folder(cx, output->path));
        write_temporary(cx, output);
    }
    FOR_EACH (output, &outputs->files) {
        if (!output->place)
            write_stream(cx, output);
    }
    FOR_EACH (output, &outputs->files) {
        if (output->place && rename(output->temporary, output->place) != 0)
            fail_to_write(cx, output->path);
        output->temporary = NULL;
    }
}

void outputs_commit(Context *cx, Outputs *outputs) {
    if (context_try(cx, write_all, outputs))
        return;
    FOR_EACH (output, &outputs->files) {
        if (output->temporary)
            unlink(output->temporary);
    }
    context_unwind(cx);
}
