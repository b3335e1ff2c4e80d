// Results are compared as `verify` does: bit for bit, except that any NaN equals any NaN, and the
// unused lane of a three-lane vector does not count.
#include "driver/layer/check.h"

#include <math.h>
#include <string.h>

#include "driver/layer/snapshot.h"

// A race may well give the same result twice.
enum { RUNS_TO_TRUST_ORIGINAL = 3 };

typedef struct Contender {
    cl_program program;
    const char *name;
    NdRange range;
    const Growths *growths;
} Contender;

static cl_int launch_on(const Call *call, const Contender *contender, const Snapshot *copies,
                        cl_event *event) {
    cl_int error = CL_SUCCESS;
    cl_kernel kernel = next()->clCreateKernel(contender->program, contender->name, &error);
    if (!kernel)
        return error;
    for (cl_uint i = 0; error == CL_SUCCESS && i < copies->count; i++) {
        cl_mem object = copies->objects[copies->shapes[i].is_alias ? copies->shapes[i].alias : i];
        error = object ? next()->clSetKernelArg(kernel, i, sizeof object, &object)
                       : call_bind(call, kernel, i, contender->growths);
    }
    if (error == CL_SUCCESS)
        error = call_enqueue(call, kernel, &contender->range, event);
    next()->clReleaseKernel(kernel);
    return error;
}

// `after` must be freed in any case.
static bool run(const Call *call, const Contender *contender, const Snapshot *before,
                Snapshot *after) {
    cl_event event = NULL;
    bool has_run = snapshot_clone(call, before, after) &&
                   launch_on(call, contender, after, &event) == CL_SUCCESS;
    if (has_run) {
        Call reading = *call;
        reading.wait_count = 1;
        reading.wait_list = &event;
        has_run = snapshot_read(&reading, after);
        next()->clReleaseEvent(event);
    }
    snapshot_release_objects(after);
    return has_run;
}

// Only for a lane of four or eight bytes, or a half's NaN.
static double float_at(const char *lane, size_t size) {
    uint16_t half = 0;
    float single = 0;
    double full = 0;
    memcpy(size == sizeof half     ? (void *)&half
           : size == sizeof single ? (void *)&single
                                   : &full,
           lane, size);
    if (size == sizeof half)
        return (half & 0x7FFF) > 0x7C00 ? NAN : (double)half;
    return size == sizeof single ? single : full;
}

static Element element_of(const Call *call, const Shape *shape, cl_uint index) {
    const Element bytes = {.kind = LANE_UNSIGNED, .lane_bytes = 1, .width = 1};
    if (shape->image.format == CL_FLOAT)
        return (Element){.kind = LANE_FLOAT, .lane_bytes = sizeof(float), .width = 1};
    const Element element = call->routine->parameters[index].element;
    return element.kind == LANE_NONE || element.is_struct ? bytes : element;
}

// Returns whether there is a difference, and describes the first.
static bool differ(const char *expected, const char *found, size_t size, Element element,
                   double tolerance, Difference *difference) {
    const size_t step = element.lane_bytes;
    if (memcmp(expected, found, size) == 0)
        return false;
    for (size_t lane = 0; lane < size / step; lane++) {
        const char *one = expected + lane * step, *other = found + lane * step;
        if (memcmp(one, other, step) == 0 || (element.width == 3 && lane % 4 == 3))
            continue;
        *difference = (Difference){.index = lane};
        if (element.kind != LANE_FLOAT)
            return true;
        const double left = float_at(one, step), right = float_at(other, step);
        *difference = (Difference){0, lane, step > 2, left, right};
        const bool is_close = tolerance > 0 && isfinite(left) && step > 2 &&
                              fabs(left - right) <= tolerance * (fabs(left) > 1 ? fabs(left) : 1);
        if (!is_close && !(isnan(left) && isnan(right)))
            return true;
    }
    return false;
}

typedef enum Finding { FINDING_SAME, FINDING_DIFFERENT, FINDING_FAILED } Finding;

static Finding compare(const Call *call, const Contender *contender, const Snapshot *before,
                       const Snapshot *expected, Difference *difference) {
    Snapshot found = {0};
    Finding finding = run(call, contender, before, &found) ? FINDING_SAME : FINDING_FAILED;
    for (cl_uint i = 0; finding == FINDING_SAME && i < found.count; i++) {
        const Shape *shape = &found.shapes[i];
        if (found.contents[i] &&
            differ(expected->contents[i], found.contents[i], shape->size,
                   element_of(call, shape, i), call->routine->facts.tolerance, difference)) {
            difference->argument = i;
            finding = FINDING_DIFFERENT;
        }
    }
    snapshot_free(&found);
    return finding;
}

static Hindrance judge(const Call *call, const Contender *variant, Snapshot *before,
                       Snapshot *expected) {
    Tally *tally = call->routine->tally;
    const Contender original = {call->kernel->program->handle, call->kernel->name, call->range,
                                &(Growths){0}};
    if (!snapshot_read(call, before) || !run(call, &original, before, expected))
        return HINDRANCE_DEVICE;
    Difference difference = {0}, own_difference = {0};
    const Finding finding = compare(call, variant, before, expected, &difference);
    Finding repeat = FINDING_SAME;
    for (int i = 0; finding == FINDING_DIFFERENT && !repeat && i < RUNS_TO_TRUST_ORIGINAL; i++)
        repeat = compare(call, &original, before, expected, &own_difference);

    if (finding == FINDING_FAILED || repeat == FINDING_FAILED)
        return HINDRANCE_DEVICE;
    if (finding == FINDING_SAME)
        tally->checks_same++;
    else if (repeat == FINDING_DIFFERENT)
        tally->checks_inconclusive++;
    else if (tally->checks_different++ == 0)
        tally->difference = difference;
    return HINDRANCE_NONE;
}

void check_launch(const Call *call, const Edition *edition, const NdRange *range) {
    const Contender variant = {edition->program, edition->rule.variant, *range, &edition->growths};
    const uint64_t start = session_clock();
    Snapshot before = {0}, expected = {0};
    Hindrance hindrance = snapshot_survey(call, &before);
    if (!hindrance)
        hindrance = judge(call, &variant, &before, &expected);
    if (hindrance)
        call->routine->tally->hindrance = hindrance;
    snapshot_free(&before);
    snapshot_free(&expected);
    session_charge(start);
}
