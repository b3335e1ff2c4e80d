// The host decides whether two buffers agree, and describes how they do not. A large pair is first
// screened on the device, and is read back only if that finds a doubt.
#include "driver/run/device/compare.h"

#include <inttypes.h>
#include <math.h>

#include "driver/run/device/build.h"
#include "driver/run/device/changes.h"

enum {
    SCREEN_FROM_BYTES = 4 << 20,
    SCREEN_FROM_BYTES_ON_CPU = 64 << 20, // where there is no bus to cross
    SCREEN_GROUP = 256,
};

// It errs on the side of doubt: the tolerance is a little tighter than the host's.
static const char screen_source[] =
    "__kernel void screen(__global const uint *a, __global const uint *b, ulong words,\n"
    "                     int are_floats, float tolerance, float least, __global int *doubt) {\n"
    "    size_t i = get_global_id(0);\n"
    "    if (i >= words || a[i] == b[i])\n"
    "        return;\n"
    "    float x = as_float(a[i]), y = as_float(b[i]);\n"
    "    if (are_floats && isnan(x) && isnan(y))\n"
    "        return;\n"
    "    if (are_floats && isfinite(x) && fabs(x - y) < 0.999f * tolerance * fmax(fabs(x), "
    "least))\n"
    "        return;\n"
    "    *doubt = 1;\n"
    "}\n";

typedef struct Pair {
    const Store *store;
    cl_mem wanted, found;
    double tolerance;
} Pair;

typedef struct Mismatch {
    const Pair *pair;
    size_t count, enough;
    Change first;
    uint64_t largest_distance; // between numbers
    bool is_distance_in_ulp, has_nan;
} Mismatch;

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
    if (!is_screened(workspace, pair->store))
        return 0;
    if (!workspace->screen)
        prepare_screen(workspace);

    cl_ulong words = pair->store->bytes / sizeof(cl_uint);
    cl_int are_floats = true, doubt = 0;
    cl_float tolerance = (cl_float)pair->tolerance, least_floor = 1;
    const Layout *layout = &pair->store->argument->layout;
    for (size_t i = 0; i < layout->fields.count; i++) {
        const Element lane = layout->fields.items[i].lane;
        are_floats &= lane.kind == LANE_FLOAT && lane.lane_bytes == sizeof(float);
        least_floor = fminf(least_floor, (float)pair->store->floors[i]);
    }
    const struct {
        size_t size;
        const void *value;
    } arguments[] = {
        {sizeof(cl_mem), &pair->wanted},
        {sizeof(cl_mem), &pair->found},
        {sizeof words, &words},
        {sizeof are_floats, &are_floats},
        {sizeof tolerance, &tolerance},
        {sizeof least_floor, &least_floor},
        {sizeof(cl_mem), &workspace->screen_flag},
    };
    device_write(cx, device, workspace->screen_flag, 0, sizeof doubt, &doubt);
    cl_int error = CL_SUCCESS;
    for (cl_uint i = 0; i < LENGTH_OF(arguments) && !error; i++)
        error =
            device->cl->SetKernelArg(workspace->screen, i, arguments[i].size, arguments[i].value);
    size_t global = (words + SCREEN_GROUP - 1) / SCREEN_GROUP * SCREEN_GROUP;
    if (!error)
        error = device->cl->EnqueueNDRangeKernel(device->queue, workspace->screen, 1, NULL, &global,
                                                 NULL, 0, NULL, NULL);
    device_check(cx, device, error, "compare buffers");
    device_read(cx, device, workspace->screen_flag, 0, sizeof doubt, &doubt);
    return doubt ? 0 : words * sizeof(cl_uint);
}

static bool note_mismatch(const Change *change, void *data) {
    Mismatch *mismatch = data;
    if (change_is_tolerated(change, mismatch->pair->store, mismatch->pair->tolerance))
        return true;
    if (!mismatch->count++)
        mismatch->first = *change;
    const Element lane = change->lane;
    const uint64_t x = lane_rank(lane, change->before), y = lane_rank(lane, change->after);
    const uint64_t distance = x > y ? x - y : y - x;
    if (isnan(lane_to_double(lane, change->before)) || isnan(lane_to_double(lane, change->after))) {
        mismatch->has_nan = true;
    } else if (distance > mismatch->largest_distance) {
        mismatch->largest_distance = distance;
        mismatch->is_distance_in_ulp = lane.kind == LANE_FLOAT;
    }
    return mismatch->count < mismatch->enough;
}

static Mismatch find_mismatch(Context *cx, Workspace *workspace, const Pair *pair, size_t enough) {
    Mismatch mismatch = {.pair = pair, .enough = enough};
    changes_walk(cx, workspace,
                 &(ChangeWalk){pair->store, pair->wanted, pair->found,
                               .start = screen(cx, workspace, pair), .visit = note_mismatch,
                               .data = &mismatch});
    return mismatch;
}

static const char *pixel_of(Context *cx, const ImageShape *image, size_t index) {
    Text text = {0};
    for (int d = 0; d < 3 && image->type->sides[d]; d++) {
        text_printf(cx, &text, "%s%zu", d ? ", " : "", index % image->size[d]);
        index /= image->size[d];
    }
    return text.bytes;
}

static const char *place_of(Context *cx, const Argument *argument, size_t offset) {
    const Element element = argument->element;
    const size_t index = offset / element_bytes(element),
                 lane = offset % element_bytes(element) / element.lane_bytes;
    if (argument->kind == ARGUMENT_IMAGE)
        return string_format(cx, "pixel (%s), channel %zu", pixel_of(cx, &argument->image, index),
                             lane);
    if (element_lanes(element) == 1)
        return string_format(cx, "index %zu", index);
    return string_format(cx, "index %zu, %s %zu", index, element.is_struct ? "byte" : "lane", lane);
}

static size_t count_values(const Store *store) {
    const Layout *layout = &store->argument->layout;
    size_t count = store->bytes / layout->bytes * layout->fields.count;
    FOR_EACH (field, &layout->fields)
        count += field->offset < store->bytes % layout->bytes;
    return count;
}

static const char *describe(Context *cx, const Store *store, const Mismatch *mismatch) {
    const Change *first = &mismatch->first;
    Text text = {0};
    text_printf(cx, &text,
                "'%s' differs first at %s: expected %s, got %s; %zu of %zu values differ",
                store->argument->name, place_of(cx, store->argument, first->offset),
                lane_spell(cx, first->lane, first->before),
                lane_spell(cx, first->lane, first->after), mismatch->count, count_values(store));
    if (mismatch->largest_distance)
        text_printf(cx, &text, ", by at most %" PRIu64 "%s", mismatch->largest_distance,
                    mismatch->is_distance_in_ulp ? " ULP" : "");
    if (mismatch->has_nan)
        text_put(cx, &text, ", with NaN on one side only");
    return text.bytes;
}

const char *compare_with_expected(Context *cx, Workspace *workspace, const Store *store) {
    const Pair pair = {store, store->expected, store->current, workspace->launch->tolerance};
    const Mismatch mismatch = find_mismatch(cx, workspace, &pair, SIZE_MAX);
    return mismatch.count ? describe(cx, store, &mismatch) : NULL;
}

bool compare_is_changed(Context *cx, Workspace *workspace, const Store *store) {
    const Pair pair = {store, store->initial, store->current, 0};
    return find_mismatch(cx, workspace, &pair, 1).count > 0;
}
