// The contents of buffers and images: made up from a seed, or read from a raw or .npy file.
#include "driver/run/launch/argument.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "backend/paths.h"

// ---- Files

enum { NPY_HEADER_LIMIT = 4096, NPY_VERSION = 6, NPY_LENGTH = 8 };
static const char npy_magic[] = "\x93NUMPY";

static _Noreturn void fail_file(Context *cx, const Argument *argument, const char *problem) {
    context_fail(cx, json_member(argument->json, "file")->location, "%scannot use '%s': %s",
                 argument_owner(cx, argument), argument->fill.path, problem);
}

static void read_part(Context *cx, const Argument *argument, size_t offset, size_t length,
                      void *bytes) {
    FILE *file = fopen(argument->fill.path, "rb");
    if (!file)
        fail_file(cx, argument, strerror(errno));
    bool is_whole =
        !fseeko(file, (off_t)offset, SEEK_SET) && fread(bytes, 1, length, file) == length;
    (void)fclose(file);
    if (!is_whole)
        fail_file(cx, argument, "it ends too soon");
}

// The header is a Python dictionary: {'descr': '<f4', 'fortran_order': False, 'shape': (3, 4), }
static Element npy_element(Context *cx, const Argument *argument, const char *header) {
    static const char *const codes[][2] = {
        {"|i1", "char"},   {"|u1", "uchar"},    {"|b1", "uchar"}, {"<i2", "short"},
        {"<u2", "ushort"}, {"<i4", "int"},      {"<u4", "uint"},  {"<i8", "long"},
        {"<u8", "ulong"},  {"<f2", "half"},     {"<f4", "float"}, {"<f8", "double"},
        {"<c8", "float2"}, {"<c16", "double2"},
    };
    if (strstr(header, "'fortran_order': True"))
        fail_file(cx, argument, "it is in Fortran order; save numpy.ascontiguousarray() of it");
    for (size_t i = 0; i < LENGTH_OF(codes); i++)
        if (strstr(header, string_format(cx, "'descr': '%s'", codes[i][0])))
            return element_find(codes[i][1]);
    if (strstr(header, "'descr': ["))
        return element_of_struct(1);
    fail_file(cx, argument, "its elements are not little-endian numbers");
}

size_t argument_inspect_file(Context *cx, Argument *argument, Element *element) {
    struct stat status;
    if (stat(argument->fill.path, &status) != 0)
        fail_file(cx, argument, strerror(errno));
    if (!S_ISREG(status.st_mode))
        fail_file(cx, argument, "it is not a plain file");
    size_t size = (size_t)status.st_size;
    if (!path_has_extension(argument->fill.path, ".npy"))
        return size;

    unsigned char start[NPY_HEADER_LIMIT + 1] = {0};
    read_part(cx, argument, 0, size < NPY_HEADER_LIMIT ? size : NPY_HEADER_LIMIT, start);
    // The header's length takes two bytes in version 1 and four after that.
    size_t header = NPY_LENGTH + (start[NPY_VERSION] == 1 ? 2 : 4), length = 0;
    for (size_t i = header; i > NPY_LENGTH; i--)
        length = length << 8 | start[i - 1];
    if (memcmp(start, npy_magic, strlen(npy_magic)) != 0 || header + length > size ||
        header + length > NPY_HEADER_LIMIT)
        fail_file(cx, argument, "it has no .npy header");
    start[header + length] = 0;
    *element = npy_element(cx, argument, (const char *)start + header);
    argument->fill.file_offset = header + length;
    return size - argument->fill.file_offset;
}

// ---- Made-up values

// SplitMix64.
static uint64_t random_bits(uint64_t *state) {
    uint64_t bits = *state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

static void fill_random(const Argument *argument, uint64_t *state, void *lanes, size_t count) {
    Element element = argument->element;
    const Fill *fill = &argument->fill;
    if (element.kind == LANE_FLOAT) {
        double least = lane_to_double(element, fill->least);
        double most = lane_to_double(element, fill->most);
        for (size_t i = 0; i < count; i++) {
            double part = (double)(int64_t)(random_bits(state) >> 11) * 0x1p-53;
            lane_store(element, lanes, i,
                       lane_from_double(element, least * (1 - part) + most * part));
        }
        return;
    }
    // It wraps to 0 for the whole of a 64-bit type.
    uint64_t span = lane_rank(element, fill->most) - lane_rank(element, fill->least) + 1;
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = random_bits(state);
        if (span)
            bits = span <= UINT32_MAX ? (bits >> 32) * span >> 32 : bits % span;
        lane_store(element, lanes, i, fill->least + bits);
    }
}

static void scatter_edges(Element element, uint64_t *state, void *lanes, size_t count) {
    uint64_t lowest = lane_lowest(element), highest = lane_highest(element);
    uint64_t edges[] = {lowest, highest, 0, 1, lowest + 1, highest - 1, UINT64_MAX, lowest};
    if (element.kind == LANE_FLOAT) {
        const double specials[] = {NAN, INFINITY, -INFINITY, -0.0, NAN};
        for (size_t i = 0; i < LENGTH_OF(specials); i++)
            edges[LENGTH_OF(edges) - 1 - i] = lane_from_double(element, specials[i]);
    }
    for (size_t i = 0; i < count; i++) {
        uint64_t pick = random_bits(state) % (2 * LENGTH_OF(edges));
        if (pick < LENGTH_OF(edges))
            lane_store(element, lanes, i, edges[pick]);
    }
}

// Buffers of a gigabyte take seconds to fill at random, so past this many lanes a block repeats.
// It is a prime, so that no stride of a kernel meets the same values again.
enum { RANDOM_PERIOD = 4194301 };

size_t argument_block_bytes(const Argument *argument) {
    FillKind kind = argument->fill.kind;
    size_t period = RANDOM_PERIOD * argument->element.lane_bytes, bytes = argument_bytes(argument);
    bool repeats = kind == FILL_RANDOM || kind == FILL_EDGE || kind == FILL_ZERO;
    return repeats && period < bytes ? period : bytes;
}

void argument_fill(Context *cx, const Argument *argument, uint64_t seed, void *lanes) {
    Element element = argument->element;
    const Fill *fill = &argument->fill;
    size_t count = argument_block_bytes(argument) / element.lane_bytes;
    uint64_t state = random_bits(&seed);
    switch (fill->kind) {
    case FILL_RANDOM:
    case FILL_EDGE:
        fill_random(argument, &state, lanes, count);
        if (fill->kind == FILL_EDGE)
            scatter_edges(element, &state, lanes, count);
        break;
    case FILL_ZERO:
        memset(lanes, 0, count * element.lane_bytes);
        break;
    case FILL_INDEX:
        for (size_t i = 0; i < count; i++)
            lane_store(element, lanes, i,
                       element.kind == LANE_FLOAT ? lane_from_double(element, (double)i) : i);
        break;
    case FILL_LIST:
        for (size_t i = 0; i < count; i++)
            lane_store(element, lanes, i, fill->list.items[i % fill->list.count]);
        break;
    case FILL_FILE:
        read_part(cx, argument, fill->file_offset, argument_bytes(argument), lanes);
        break;
    }
}
