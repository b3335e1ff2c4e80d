// Results are compared as `verify` does: bit for bit, except that any NaN equals any NaN, and
// padding does not count.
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
        error = call_has_room(call, kernel) ? call_enqueue(call, kernel, &contender->range, event)
                                            : CL_OUT_OF_RESOURCES;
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

// A float lane of four or eight bytes.
static double float_at(const char *bytes, size_t size) {
    float single = 0;
    double full = 0;
    memcpy(size == sizeof single ? (void *)&single : &full, bytes, size);
    return size == sizeof single ? single : full;
}

static bool is_half_nan(const char *bytes) {
    uint16_t bits = 0;
    memcpy(&bits, bytes, sizeof bits);
    return (bits & 0x7FFF) > 0x7C00;
}

static bool lanes_agree(const Lane *lane, const char *expected, const char *found, double tolerance,
                        Difference *difference) {
    if (memcmp(expected, found, lane->size) == 0)
        return true;
    difference->is_float = lane->is_float && lane->size > sizeof(cl_half);
    if (!difference->is_float)
        return lane->is_float && is_half_nan(expected) && is_half_nan(found);
    const double one = difference->expected = float_at(expected, lane->size);
    const double other = difference->found = float_at(found, lane->size);
    return (isnan(one) && isnan(other)) ||
           (tolerance > 0 && isfinite(one) &&
            fabs(one - other) <= tolerance * (fabs(one) > 1 ? fabs(one) : 1));
}

// Returns whether an argument's contents differ, and describes the first difference.
static bool differ(const Routine *routine, const Snapshot *expected, const Snapshot *found,
                   cl_uint index, Difference *difference) {
    const char *one = expected->contents[index], *other = found->contents[index];
    const size_t size = found->shapes[index].size;
    if (!other || memcmp(one, other, size) == 0)
        return false;
    const Parameter *parameter = &routine->parameters[index];
    const bool is_float_image = found->shapes[index].image.format == CL_FLOAT;
    const Lane plain = {0, is_float_image ? sizeof(float) : 1, is_float_image};
    const Lane *lanes = parameter->lane_count ? routine->lanes + parameter->first_lane : &plain;
    const size_t count = parameter->lane_count ? parameter->lane_count : 1;
    const size_t period = parameter->lane_count ? parameter->period : plain.size;
    for (size_t start = 0; start < size; start += period) {
        *difference = (Difference){index, .index = start / period};
        for (const Lane *lane = lanes; lane < lanes + count; lane++) {
            const size_t at = start + lane->offset;
            if (at + lane->size <= size &&
                !lanes_agree(lane, one + at, other + at, routine->facts.tolerance, difference))
                return true;
        }
    }
    return false;
}

typedef enum Finding { FINDING_SAME, FINDING_DIFFERENT, FINDING_FAILED } Finding;

static Finding compare(const Call *call, const Contender *contender, const Snapshot *before,
                       const Snapshot *expected, Difference *difference) {
    Snapshot found = {0};
    Finding finding = run(call, contender, before, &found) ? FINDING_SAME : FINDING_FAILED;
    for (cl_uint i = 0; finding == FINDING_SAME && i < found.count; i++)
        if (differ(call->routine, expected, &found, i, difference))
            finding = FINDING_DIFFERENT;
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
