// The host decides whether two buffers agree, and describes how they do not. A large pair is first
// screened on the device, and is read back only if that finds a doubt.
#include "driver/run/device/compare.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "driver/run/device/build.h"

enum {
    CHUNK_BYTES = 1 << 20,
    SCREEN_FROM_BYTES = 4 << 20,
    SCREEN_FROM_BYTES_ON_CPU = 64 << 20, // where there is no bus to cross
    SCREEN_GROUP = 256,
};

// It errs on the side of doubt: the tolerance is a little tighter than the host's.
static const char screen_source[] =
    "__kernel void screen(__global const uint *a, __global const uint *b, ulong words,\n"
    "                     int are_floats, float tolerance, __global int *doubt) {\n"
    "    size_t i = get_global_id(0);\n"
    "    if (i >= words || a[i] == b[i])\n"
    "        return;\n"
    "    float x = as_float(a[i]), y = as_float(b[i]);\n"
    "    if (are_floats && isnan(x) && isnan(y))\n"
    "        return;\n"
    "    if (are_floats && isfinite(x) && fabs(x - y) < 0.999f * tolerance * fmax(fabs(x), 1.0f))\n"
    "        return;\n"
    "    *doubt = 1;\n"
    "}\n";

typedef struct Pair {
    const Store *store;
    cl_mem wanted, found;
    double tolerance;
} Pair;

typedef struct Mismatch {
    size_t count, first; // in lanes
    uint64_t wanted, found;
    uint64_t largest_distance; // between numbers
    bool has_nan;
} Mismatch;

static void read_bytes(Context *cx, Device *device, cl_mem buffer, size_t offset, size_t length,
                       void *bytes) {
    cl_int error = device->cl->EnqueueReadBuffer(device->queue, buffer, CL_TRUE, offset, length,
                                                 bytes, 0, NULL, NULL);
    device_check(cx, device, error, "read a buffer");
}

// Built once for all runs, so it belongs to the workspace's context.
static void prepare_screen(Workspace *workspace) {
    Context *cx = workspace->owner;
    BuildOptions options = {0};
    KernelFile file = {.label = "the comparison", .path = "screen.cl", .options = &options};
    text_put(cx, &file.text, screen_source);
    workspace->screen = device_build(cx, workspace->device, &file, "screen");
    Argument flag = {.name = "doubt", .element = element_find("int"), .count = 1};
    workspace->screen_flag = workspace_extra_buffer(cx, workspace, &flag);
}

static bool is_screened(const Workspace *workspace, const Store *store) {
    return store->bytes >=
           (device_is_cpu(&workspace->device->info) ? SCREEN_FROM_BYTES_ON_CPU : SCREEN_FROM_BYTES);
}

// How many bytes from the start are known to agree.
static size_t screen(Context *cx, Workspace *workspace, const Pair *pair) {
    Device *device = workspace->device;
    Element element = pair->store->argument->element;
    if (!is_screened(workspace, pair->store))
        return 0;
    if (!workspace->screen)
        prepare_screen(workspace);

    cl_ulong words = pair->store->bytes / sizeof(cl_uint);
    cl_int are_floats = element.kind == LANE_FLOAT && element.lane_bytes == sizeof(float),
           doubt = 0;
    cl_float tolerance = (cl_float)pair->tolerance;
    const struct {
        size_t size;
        const void *value;
    } arguments[] = {
        {sizeof(cl_mem), &pair->wanted}, {sizeof(cl_mem), &pair->found},
        {sizeof words, &words},          {sizeof are_floats, &are_floats},
        {sizeof tolerance, &tolerance},  {sizeof(cl_mem), &workspace->screen_flag},
    };
    cl_int error = device->cl->EnqueueWriteBuffer(device->queue, workspace->screen_flag, CL_TRUE, 0,
                                                  sizeof doubt, &doubt, 0, NULL, NULL);
    for (cl_uint i = 0; i < LENGTH_OF(arguments) && !error; i++)
        error =
            device->cl->SetKernelArg(workspace->screen, i, arguments[i].size, arguments[i].value);
    size_t global = (words + SCREEN_GROUP - 1) / SCREEN_GROUP * SCREEN_GROUP;
    if (!error)
        error = device->cl->EnqueueNDRangeKernel(device->queue, workspace->screen, 1, NULL, &global,
                                                 NULL, 0, NULL, NULL);
    device_check(cx, device, error, "compare buffers");
    read_bytes(cx, device, workspace->screen_flag, 0, sizeof doubt, &doubt);
    return doubt ? 0 : words * sizeof(cl_uint);
}

static bool lanes_agree(Element element, uint64_t wanted, uint64_t found, double tolerance) {
    if (wanted == found || element.kind != LANE_FLOAT)
        return wanted == found;
    double x = lane_to_double(element, wanted), y = lane_to_double(element, found);
    if (isnan(x) || isnan(y))
        return isnan(x) && isnan(y);
    return tolerance > 0 && isfinite(x) && fabs(x - y) <= tolerance * fmax(fabs(x), 1);
}

static void note_mismatch(Element element, size_t lane, uint64_t wanted, uint64_t found,
                          Mismatch *mismatch) {
    if (!mismatch->count++) {
        mismatch->first = lane;
        mismatch->wanted = wanted;
        mismatch->found = found;
    }
    uint64_t x = lane_rank(element, wanted), y = lane_rank(element, found);
    uint64_t distance = x > y ? x - y : y - x;
    if (isnan(lane_to_double(element, wanted)) || isnan(lane_to_double(element, found)))
        mismatch->has_nan = true;
    else if (distance > mismatch->largest_distance)
        mismatch->largest_distance = distance;
}

// Stops after the chunk in which it has counted `enough` lanes that differ.
static Mismatch find_mismatch(Context *cx, Workspace *workspace, const Pair *pair, size_t start,
                              size_t enough) {
    Element element = pair->store->argument->element;
    bool has_padding = element_lanes(element) != element.width;
    char *wanted = workspace_scratch(workspace, (size_t)2 * CHUNK_BYTES),
         *found = wanted + CHUNK_BYTES;
    Mismatch mismatch = {0};
    for (size_t at = start; at < pair->store->bytes && mismatch.count < enough; at += CHUNK_BYTES) {
        size_t length =
            pair->store->bytes - at < CHUNK_BYTES ? pair->store->bytes - at : CHUNK_BYTES;
        read_bytes(cx, workspace->device, pair->wanted, at, length, wanted);
        read_bytes(cx, workspace->device, pair->found, at, length, found);
        if (memcmp(wanted, found, length) == 0)
            continue;
        for (size_t i = 0; i < length / element.lane_bytes; i++) {
            uint64_t x = lane_load(element, wanted, i), y = lane_load(element, found, i);
            size_t lane = at / element.lane_bytes + i;
            if (!lanes_agree(element, x, y, pair->tolerance) && !(has_padding && lane % 4 == 3))
                note_mismatch(element, lane, x, y, &mismatch);
        }
    }
    return mismatch;
}

static const char *place_of(Context *cx, const Argument *argument, size_t lane) {
    size_t lanes = element_lanes(argument->element), index = lane / lanes;
    const size_t *size = argument->image.size;
    if (argument->kind == ARGUMENT_IMAGE)
        return string_format(
            cx, "pixel (%zu, %zu%s), channel %zu", index % size[0], index / size[0] % size[1],
            argument->image.is_3d ? string_format(cx, ", %zu", index / size[0] / size[1]) : "",
            lane % lanes);
    if (lanes == 1)
        return string_format(cx, "index %zu", index);
    return string_format(cx, "index %zu, %s %zu", index,
                         argument->element.is_struct ? "byte" : "lane", lane % lanes);
}

static const char *describe(Context *cx, const Argument *argument, const Mismatch *mismatch) {
    Element element = argument->element;
    Text text = {0};
    text_printf(cx, &text,
                "'%s' differs first at %s: expected %s, got %s; %zu of %zu values differ",
                argument->name, place_of(cx, argument, mismatch->first),
                lane_spell(cx, element, mismatch->wanted), lane_spell(cx, element, mismatch->found),
                mismatch->count, argument->count * element.width);
    if (mismatch->largest_distance)
        text_printf(cx, &text, ", by at most %" PRIu64 "%s", mismatch->largest_distance,
                    element.kind == LANE_FLOAT ? " ULP" : "");
    if (mismatch->has_nan)
        text_put(cx, &text, ", with NaN on one side only");
    return text.bytes;
}

Strings compare_results(Context *cx, Workspace *workspace) {
    Strings differences = {0};
    FOR_EACH (store, &workspace->stores) {
        Pair pair = {store, store->expected, store->current, workspace->launch->tolerance};
        Mismatch mismatch =
            find_mismatch(cx, workspace, &pair, screen(cx, workspace, &pair), SIZE_MAX);
        if (mismatch.count) {
            const char *difference = describe(cx, store->argument, &mismatch);
            VECTOR_PUSH(cx, &differences, difference);
        }
    }
    return differences;
}

Strings compare_guards(Context *cx, Workspace *workspace) {
    Strings strays = {0};
    FOR_EACH (store, &workspace->stores) {
        unsigned char guard[GUARD_BYTES];
        if (store->guard_bytes)
            read_bytes(cx, workspace->device, store->current, store->bytes, sizeof guard, guard);
        size_t at = 0;
        while (at < store->guard_bytes && guard[at] == GUARD_PATTERN)
            at++;
        if (at == store->guard_bytes)
            continue;
        const Argument *argument = store->argument;
        const char *stray = string_format(
            cx, "'%s' is written past its end, first at index %zu; it has %zu elements",
            argument->name, argument->count + at / element_bytes(argument->element),
            argument->count);
        VECTOR_PUSH(cx, &strays, stray);
    }
    return strays;
}

bool compare_is_changed(Context *cx, Workspace *workspace, const Store *store) {
    Pair pair = {store, store->initial, store->current, 0};
    return find_mismatch(cx, workspace, &pair, screen(cx, workspace, &pair), 1).count > 0;
}
