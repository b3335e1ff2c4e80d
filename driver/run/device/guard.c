// A guarded buffer is a sub-buffer of a larger one, whose ends hold a pattern.
#include "driver/run/device/guard.h"

#include <string.h>

#include "driver/run/device/oclgrind.h"

// The unit is a multiple of the alignment that any device asks of a sub-buffer.
enum { GUARD_UNIT = 4096, MAX_GUARD_BYTES = 1 << 18, FIRST_PATTERN = 0xA5, PATTERNS = 16 };

// A guard could push a __constant buffer past the device's limit, and would hide stray accesses
// from Oclgrind, which checks each of them itself.
size_t guard_bytes(const Device *device, const Argument *argument) {
    if (argument->kind != ARGUMENT_BUFFER || argument->is_constant ||
        device_is_oclgrind(&device->info))
        return 0;
    // A large buffer has long rows, and a stray store is often a row away.
    const size_t bytes = (argument_bytes(argument) + GUARD_UNIT - 1) / GUARD_UNIT * GUARD_UNIT;
    return bytes < MAX_GUARD_BYTES ? bytes : MAX_GUARD_BYTES;
}

// Were it the same for all, a copy from one buffer's guard to another's would not show.
static unsigned char pattern_of(const Workspace *workspace, const Store *store) {
    return (unsigned char)(FIRST_PATTERN + (store - workspace->stores.items) % PATTERNS);
}

void guard_fill(Context *cx, Workspace *workspace, const Store *store) {
    void *bytes = workspace_scratch(workspace, store->guard_bytes);
    memset(bytes, pattern_of(workspace, store), store->guard_bytes);
    device_write(cx, workspace->device, store->guarded, 0, store->guard_bytes, bytes);
    device_write(cx, workspace->device, store->current, store->bytes, store->guard_bytes, bytes);
}

// How many bytes lie between the data and the nearest that was written; the guard's size if none
// was.
static size_t intact_bytes(Context *cx, Workspace *workspace, const Store *store, bool is_before) {
    const size_t length = store->guard_bytes;
    unsigned char *bytes = workspace_scratch(workspace, length);
    device_read(cx, workspace->device, is_before ? store->guarded : store->current,
                is_before ? 0 : store->bytes, length, bytes);
    const unsigned char pattern = pattern_of(workspace, store);
    size_t count = 0;
    while (count < length && bytes[is_before ? length - 1 - count : count] == pattern)
        count++;
    return count;
}

void guard_check(Context *cx, Workspace *workspace, const Store *store, Strings *strays) {
    const Argument *argument = store->argument;
    const size_t size = element_bytes(argument->element);
    const size_t before = intact_bytes(cx, workspace, store, true);
    if (before < store->guard_bytes) {
        const char *stray = string_format(cx, "'%s' is written before its start, at index -%zu",
                                          argument->name, before / size + 1);
        VECTOR_PUSH(cx, strays, stray);
    }
    const size_t after = intact_bytes(cx, workspace, store, false);
    if (after < store->guard_bytes) {
        const char *stray = string_format(
            cx, "'%s' is written past its end, first at index %zu; it has %zu elements",
            argument->name, argument->count + after / size, argument->count);
        VECTOR_PUSH(cx, strays, stray);
    }
}
