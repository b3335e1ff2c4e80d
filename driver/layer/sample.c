// Stratified sampling. Launches fall into classes by their number of work-items, and the first of
// each class is saved. Since data drift, so are a few later ones, ever further apart. Each saved
// launch stands for those of its class that follow it.
#include "driver/layer/sample.h"

#include <stdlib.h>

#include "driver/layer/variation.h"

// Later launches of a known class leave the last strata to new classes.
enum { MAX_STRATA_FOR_REPEATS = 4, FIRST_REPEAT = 4, REPEAT_FACTOR = 16 };

// From 1, and one more for each factor of four.
static uint64_t size_class_of(const NdRange *range) {
    uint64_t size_class = 1;
    double items = (double)range->global[0] * (double)range->global[1] * (double)range->global[2];
    while ((items /= 4) >= 1)
        size_class++;
    return size_class;
}

static void send(const Call *call, const Snapshot *snapshot, uint32_t stratum) {
    Bytes *values = calloc(snapshot->count + 1, sizeof *values);
    if (!values)
        return;
    for (cl_uint i = 0; i < snapshot->count; i++) {
        const Binding *binding = &call->kernel->bindings[i];
        if (snapshot->contents[i])
            values[i] = (Bytes){snapshot->contents[i], snapshot->shapes[i].size};
        else if (call->routine->parameters[i].kind == PARAMETER_SCALAR && binding->value)
            values[i] = (Bytes){binding->value, binding->size};
    }
    Message answer =
        call_ask(call, REQUEST_SAMPLE, (LaunchHead){.stratum = stratum}, snapshot->shapes, values);
    message_free(&answer);
    free(values);
}

// A kernel's first sample is saved even without its data. Others get only the first half of the
// room, so that kernels which come late still find some.
static bool copy_memory(const Call *call, Sample *sample) {
    const Ledger *ledger = session_ledger();
    Hindrance hindrance = snapshot_survey(call, &sample->snapshot);
    const uint64_t limit = ledger->data_limit / (sample->number ? 2 : 1);
    const bool has_room = ledger->data_saved + sample->snapshot.size <= limit;
    if (!hindrance && has_room && !snapshot_read(call, &sample->snapshot))
        hindrance = HINDRANCE_DEVICE;
    if (hindrance)
        call->routine->tally->hindrance = hindrance;
    return !hindrance && (has_room || !sample->number);
}

static Stratum *open_stratum(const Call *call, const Sample *sample) {
    Tally *tally = call->routine->tally;
    uint64_t number = sample->number;
    // Another thread or process may have got there first.
    if (!atomic_compare_exchange_strong(&tally->stratum_count, &number, number + 1))
        return &tally->strata[number - 1];
    tally->strata[number].size_class = size_class_of(&call->range);
    const uint64_t start = session_clock();
    send(call, &sample->snapshot, (uint32_t)number);
    session_charge(start);
    return &tally->strata[number];
}

static uint64_t distance(uint64_t one, uint64_t other) {
    return one > other ? one - other : other - one;
}

Sample sample_take(const Call *call) {
    Tally *tally = call->routine->tally;
    const uint64_t size_class = size_class_of(&call->range), count = tally->stratum_count;
    Stratum *nearest = NULL;
    uint64_t full = 0; // the number of launches at which the class is sampled again
    for (Stratum *stratum = tally->strata; stratum < tally->strata + count; stratum++) {
        if (!nearest ||
            distance(stratum->size_class, size_class) <= distance(nearest->size_class, size_class))
            nearest = stratum;
        if (stratum->size_class == size_class)
            full = full ? full * REPEAT_FACTOR : FIRST_REPEAT;
    }
    const bool wants_sample = nearest && full
                                  ? nearest->launches == full && count < MAX_STRATA_FOR_REPEATS
                                  : count < MAX_STRATA;
    Sample sample = {nearest, .number = count};
    if (wants_sample) {
        const uint64_t start = session_clock();
        sample.is_taken = copy_memory(call, &sample);
        session_charge(start);
    }
    return sample;
}

Stratum *sample_finish(const Call *call, Sample *sample, bool is_launched) {
    Stratum *stratum = NULL;
    if (is_launched) {
        variation_note(call);
        stratum = sample->is_taken ? open_stratum(call, sample) : sample->nearest;
    }
    if (stratum)
        stratum->launches++;
    snapshot_free(&sample->snapshot);
    return stratum;
}
