// Files are numbered from 0. Unequal contents mostly differ within their first page, so comparing
// them with each file of their size costs less than hashing them would.
#include "driver/session/data_store.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/cli/descriptor.h"
#include "driver/session/folder.h"

#define DATA_FOLDER "data"

static const char *name_of_file(Context *cx, size_t number) {
    return string_format(cx, DATA_FOLDER "/%zu.bin", number);
}

static const char *path_of_file(Context *cx, const DataStore *store, size_t number) {
    return folder_path(cx, store->capture, name_of_file(cx, number));
}

void data_store_clear(Context *cx, const DataStore *store) {
    for (size_t number = 0; unlink(path_of_file(cx, store, number)) == 0;)
        number++;
}

static bool starts_with(const char *path, Bytes contents) {
    const int file = open(path, O_RDONLY);
    if (file < 0)
        return false;
    void *stored = mmap(NULL, contents.size, PROT_READ, MAP_SHARED, file, 0);
    close(file);
    if (stored == MAP_FAILED)
        return false;
    const bool is_equal = memcmp(stored, contents.bytes, contents.size) == 0;
    munmap(stored, contents.size);
    return is_equal;
}

static void write_file(Context *cx, const char *path, Bytes contents, size_t size) {
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL, S_IRUSR | S_IWUSR);
    if (file < 0)
        context_fail(cx, 0, "cannot create %s: %s", path, strerror(errno));
    const bool is_written =
        descriptor_write(file, contents.bytes, contents.size) && ftruncate(file, (off_t)size) == 0;
    const int error = errno;
    if (close(file) == 0 && is_written)
        return;
    unlink(path);
    context_fail(cx, 0, "cannot write %s: %s", path, strerror(error));
}

const char *data_store_add(Context *cx, DataStore *store, Bytes contents, size_t size) {
    const size_t count = store->sizes.count;
    for (size_t i = 0; i < count; i++)
        if (store->sizes.items[i] == size && starts_with(path_of_file(cx, store, i), contents))
            return name_of_file(cx, i);
    if (store->ledger->data_saved + size > store->ledger->data_limit)
        return NULL;
    mkdir(folder_path(cx, store->capture, DATA_FOLDER), S_IRWXU);
    write_file(cx, path_of_file(cx, store, count), contents, size);
    store->ledger->data_saved += size;
    VECTOR_PUSH(cx, &store->sizes, size);
    return name_of_file(cx, count);
}
