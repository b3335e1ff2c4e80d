// Compares each launch with the kernel's first, in whichever process that was.
#include "driver/layer/variation.h"

#include <string.h>

static bool differs_from_first(Counter *first, const void *bytes, size_t size) {
    unsigned hash = 0;
    HASH_VALUE(bytes, size, hash);
    // Values of up to four bytes are kept exactly. The top bit tells a value from none.
    uint64_t value = hash, seen = 0;
    if (size <= sizeof hash)
        memcpy(&value, bytes, size);
    value |= UINT64_C(1) << 63;
    return !atomic_compare_exchange_strong(first, &seen, value) && seen != value;
}

static void note_step(Counter *first, Counter *step, uint64_t size) {
    uint64_t seen = 0;
    if (atomic_compare_exchange_strong(first, &seen, size))
        return;
    uint64_t divisor = *step;
    for (uint64_t rest = size > seen ? size - seen : seen - size; rest;) {
        const uint64_t remainder = divisor % rest;
        divisor = rest;
        rest = remainder;
    }
    *step = divisor;
}

void variation_note(const Call *call) {
    Tally *tally = call->routine->tally;
    const NdRange *range = &call->range;
    int64_t sizes[3][3];
    memcpy(sizes[0], range->global, sizeof *sizes);
    memcpy(sizes[1], range->local, sizeof *sizes);
    memcpy(sizes[2], range->offset, sizeof *sizes);
    if (differs_from_first(&tally->first_sizes, sizes, sizeof sizes))
        tally->sizes_vary = true;
    for (int d = 0; d < 3; d++)
        note_step(&tally->first_global[d], &tally->global_step[d], (uint64_t)range->global[d]);
    for (cl_uint i = 0; i < call->kernel->count && i < MAX_WATCHED_ARGUMENTS; i++) {
        const Binding *binding = &call->kernel->bindings[i];
        const Bytes value =
            binding->value ? (Bytes){binding->value, binding->size} : FIELD_OF(binding->size);
        if (differs_from_first(&tally->first_values[i], value.bytes, value.size))
            tally->varying_arguments |= UINT64_C(1) << i;
    }
}
