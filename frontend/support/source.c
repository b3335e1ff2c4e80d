// Reads input files, and turns locations into lines and columns.
#include "frontend/support/source.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_SOURCE_BYTES = 32 << 20, PADDING = 2 };

// Such text starts with a byte order mark, or has a NUL beside each ASCII letter.
static const char *wide_encoding(const char *bytes, size_t length) {
    if (length >= 4 &&
        (memcmp(bytes, "\xFF\xFE\0\0", 4) == 0 || memcmp(bytes, "\0\0\xFE\xFF", 4) == 0))
        return "UTF-32";
    if (length >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0))
        return "UTF-16";
    if (length >= 4 && !bytes[0] == !bytes[2] && !bytes[1] == !bytes[3] && !bytes[0] != !bytes[1])
        return "UTF-16";
    return NULL;
}

static void check_size(Context *cx, const char *path, size_t length) {
    if (length > MAX_SOURCE_BYTES)
        context_fail(cx, 0, "%s is larger than the limit of %d MiB", path, MAX_SOURCE_BYTES >> 20);
}

// `bytes` belongs to the arena and has its padding.
static Source *register_source(Context *cx, const char *path, const char *bytes, size_t length) {
    const char *encoding = wide_encoding(bytes, length);
    if (encoding)
        context_fail(cx, 0, "%s is %s text; save it as UTF-8", path, encoding);
    const Source *last = cx->sources.count ? VECTOR_LAST(&cx->sources) : NULL;
    const uint64_t base = last ? (uint64_t)last->base + last->length + 1 : 1;
    if (base + length >= UINT32_MAX)
        context_fail(cx, 0, "the files that are read add up to more than 4 GiB");

    Source *source = NEW(cx, Source);
    source->path = string_duplicate(cx, path);
    source->bytes = bytes;
    source->length = (uint32_t)length;
    source->start = string_starts_with(bytes, "\xEF\xBB\xBF") ? 3 : 0;
    source->base = (Location)base;
    VECTOR_PUSH(cx, &cx->sources, source);
    return source;
}

Source *source_add(Context *cx, const char *path, const char *bytes, size_t length) {
    check_size(cx, path, length);
    char *copy = context_allocate(cx, length + PADDING);
    if (length)
        memcpy(copy, bytes, length);
    return register_source(cx, path, copy, length);
}

typedef struct Reading {
    const char *path;
    int descriptor;
    int error;
    Text text;
} Reading;

// Reads to the end rather than trusting the size, which a pipe does not have.
static void read_all(Context *cx, void *data) {
    Reading *reading = data;
    Text *text = &reading->text;
    struct stat status;
    const size_t expected = fstat(reading->descriptor, &status) == 0 ? (size_t)status.st_size : 0;
    check_size(cx, reading->path, expected);
    for (;;) {
        const size_t wanted = (text->length > expected ? text->length : expected) + 1 + PADDING;
        text->bytes = vector_reserve(cx, text->bytes, &text->capacity, wanted, 1);
        const ssize_t count = read(reading->descriptor, text->bytes + text->length,
                                   text->capacity - text->length - PADDING);
        if (count < 0 && errno == EINTR)
            continue;
        if (count <= 0) {
            reading->error = count ? errno : 0;
            return;
        }
        text->length += (size_t)count;
        check_size(cx, reading->path, text->length);
    }
}

Source *source_try_read(Context *cx, const char *path) {
    Reading reading = {.path = path, .descriptor = open(path, O_RDONLY | O_CLOEXEC)};
    if (reading.descriptor < 0)
        return NULL;
    const bool finished = context_try(cx, read_all, &reading);
    close(reading.descriptor);
    if (!finished)
        context_unwind(cx);
    errno = reading.error;
    return errno ? NULL : register_source(cx, path, reading.text.bytes, reading.text.length);
}

Source *source_read(Context *cx, const char *path) {
    Source *source = source_try_read(cx, path);
    if (!source)
        context_fail(cx, 0, "cannot read %s: %s", path, strerror(errno));
    return source;
}

Source *source_at(const Context *cx, Location location) {
    size_t low = 0, high = cx->sources.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        Source *source = cx->sources.items[middle];
        if (location < source->base)
            high = middle;
        else if (location > source->base + source->length)
            low = middle + 1;
        else
            return source;
    }
    return NULL;
}

static void index_lines(Context *cx, Source *source) {
    VECTOR_PUSH(cx, &source->line_starts, source->start);
    for (uint32_t at = 0; at < source->length; at++) {
        const char byte = source->bytes[at];
        if (byte == '\n' || (byte == '\r' && source->bytes[at + 1] != '\n'))
            VECTOR_PUSH(cx, &source->line_starts, at + 1);
    }
}

// 0 if the text was not copied from anywhere.
static Location origin_of(const Source *source, Location location) {
    const uint32_t offset = location - source->base;
    size_t low = 0;
    for (size_t high = source->pieces.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (source->pieces.items[middle].offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    const SourcePiece *piece = low ? &source->pieces.items[low - 1] : NULL;
    return piece && piece->origin ? piece->origin + (offset - piece->offset) : 0;
}

bool source_is_borrowed(Context *cx, Location location) {
    const Source *source = source_at(cx, location);
    return source && source->pieces.count &&
           strcmp(source_position(cx, location).source->path, source->path) != 0;
}

Position source_position(Context *cx, Location location) {
    Source *source = source_at(cx, location);
    if (!source)
        return (Position){0};
    if (origin_of(source, location))
        return source_position(cx, origin_of(source, location));
    if (!source->line_starts.count)
        index_lines(cx, source);
    const uint32_t *starts = source->line_starts.items;
    const uint32_t offset = location - source->base;
    uint32_t low = 0, high = (uint32_t)source->line_starts.count;
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        *(starts[middle] <= offset ? &low : &high) = middle;
    }
    return (Position){source, low + 1, offset < starts[low] ? 1 : offset - starts[low] + 1};
}
