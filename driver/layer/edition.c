// An edition is one hidden cl_kernel, to which each launch copies the arguments that have changed.
#include "driver/layer/edition.h"

#include <stdlib.h>

#include "driver/layer/substitute.h"

static Message ask(const Call *call, LaunchHead head) {
    const Kernel *kernel = call->kernel;
    Shape *shapes = calloc(kernel->count + 1, sizeof *shapes);
    Bytes *values = calloc(kernel->count + 1, sizeof *values);
    Message answer = {0};
    if (shapes && values) {
        for (cl_uint i = 0; i < kernel->count; i++) {
            const Binding *binding = &kernel->bindings[i];
            shapes[i].size = binding->size;
            values[i] = (Bytes){binding->value, binding->value ? binding->size : 0};
        }
        answer = call_ask(call, REQUEST_VARIANT, head, shapes, values);
    }
    free(shapes);
    free(values);
    return answer;
}

static Outcome build(Edition *edition, const Call *call) {
    const Message *answer = &edition->answer;
    Offer offer = OFFER_NOTHING;
    message_read(answer, VARIANT_OFFER, &offer, sizeof offer);
    if (answer->count <= VARIANT_GROWTH ||
        !message_read(answer, VARIANT_SIZES, &edition->rule, sizeof edition->rule))
        return offer == OFFER_LATER ? OUTCOME_TOO_SHORT : OUTCOME_NO_VARIANT;

    const Bytes *growths = &answer->fields[VARIANT_GROWTH];
    edition->is_on_trial = offer == OFFER_ON_TRIAL;
    edition->growths = (Growths){growths->bytes, growths->size / sizeof(LocalGrowth)};
    edition->rule.variant = message_string(answer, VARIANT_NAME);
    edition->program = substitute_for(call, message_string(answer, VARIANT_TEXT));
    if (edition->program)
        edition->kernel = next()->clCreateKernel(edition->program, edition->rule.variant, NULL);
    return edition->kernel ? OUTCOME_REWRITTEN : OUTCOME_NOT_BUILT;
}

Edition *edition_obtain(const Call *call, LaunchHead head, Outcome *outcome) {
    Edition *edition = calloc(1, sizeof *edition + call->kernel->count * sizeof *edition->serials);
    *outcome = OUTCOME_NO_VARIANT;
    if (!edition)
        return NULL;
    edition->answer = ask(call, head);
    *outcome = build(edition, call);
    if (*outcome == OUTCOME_REWRITTEN)
        return edition;
    edition_free(edition);
    return NULL;
}

void edition_free(Edition *edition) {
    if (edition->kernel)
        next()->clReleaseKernel(edition->kernel);
    message_free(&edition->answer);
    free(edition);
}

bool edition_fit(const Edition *edition, NdRange *range) {
    clopt_range old = {0};
    for (int d = 0; d < 3; d++) {
        old.global[d] = (size_t)range->global[d];
        old.local[d] = (size_t)range->local[d];
    }
    const clopt_range moved = clopt_range_apply(old, (unsigned)range->dimensions, &edition->rule);
    for (int d = 0; d < 3; d++) {
        range->global[d] = (int64_t)moved.global[d];
        range->local[d] = (int64_t)moved.local[d];
    }
    return moved.changed;
}

cl_int edition_enqueue(Edition *edition, const Call *call, const NdRange *range, cl_event *event) {
    for (cl_uint i = 0; i < call->kernel->count; i++) {
        const Binding *binding = &call->kernel->bindings[i];
        if (edition->serials[i] == binding->serial)
            continue;
        edition->has_room &= binding->value != NULL;
        const cl_int error = call_bind(call, edition->kernel, i, &edition->growths);
        edition->serials[i] = error == CL_SUCCESS ? binding->serial : 0;
        if (error != CL_SUCCESS)
            return error;
    }
    edition->has_room = edition->has_room || call_has_room(call, edition->kernel);
    return edition->has_room ? call_enqueue(call, edition->kernel, range, event)
                             : CL_OUT_OF_RESOURCES;
}
