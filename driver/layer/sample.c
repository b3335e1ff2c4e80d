// Stratified sampling. Launches fall into classes by their number of work-items, and the first of
// each class is saved. Since data drift, so are a few later ones, ever further apart. Each saved
// launch stands for those of its class that follow it.
#include "driver/layer/sample.h"

#include <stdlib.h>

#include "driver/layer/snapshot.h"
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
static Stratum *save(const Call *call, Snapshot *snapshot, uint64_t count) {
    const Ledger *ledger = session_ledger();
    Tally *tally = call->routine->tally;
    const bool has_room =
        ledger->data_saved + snapshot->size <= ledger->data_limit / (count ? 2 : 1);
    if (!has_room && count)
        return NULL;
    if (has_room && !snapshot_read(call, snapshot)) {
        tally->hindrance = HINDRANCE_DEVICE;
        return NULL;
    }
    // Another thread or process may have got there first.
    if (!atomic_compare_exchange_strong(&tally->stratum_count, &count, count + 1))
        return &tally->strata[count - 1];
    tally->strata[count].size_class = size_class_of(&call->range);
    send(call, snapshot, (uint32_t)count);
    return &tally->strata[count];
}

static Stratum *open_stratum(const Call *call, uint64_t count) {
    Snapshot snapshot;
    const Hindrance hindrance = snapshot_survey(call, &snapshot);
    const uint64_t start = session_clock();
    Stratum *stratum = hindrance ? NULL : save(call, &snapshot, count);
    if (hindrance)
        call->routine->tally->hindrance = hindrance;
    snapshot_free(&snapshot);
    session_charge(start);
    return stratum;
}

static uint64_t distance(uint64_t one, uint64_t other) {
    return one > other ? one - other : other - one;
}

Stratum *sample_launch(const Call *call) {
    variation_note(call);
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
    Stratum *opened = wants_sample ? open_stratum(call, count) : NULL;
    return opened ? opened : nearest;
}
