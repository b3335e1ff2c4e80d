// Reads both copies back a chunk at a time, and looks closer only at chunks that differ.
#include "driver/run/device/changes.h"

#include <string.h>

enum { CHUNK_BYTES = 1 << 20 };

static bool walk_chunk(const ChangeWalk *walk, size_t start, size_t length, const char *before,
                       const char *after) {
    const Layout *layout = &walk->store->argument->layout;
    for (size_t base = 0; base < length; base += layout->bytes) {
        for (size_t i = 0; i < layout->fields.count; i++) {
            const Field *field = &layout->fields.items[i];
            const size_t at = base + field->offset;
            if (at >= length)
                break;
            const Change change = {start + at, i, field->lane,
                                   lane_load(field->lane, before + at, 0),
                                   lane_load(field->lane, after + at, 0)};
            if (change.before != change.after && !walk->visit(&change, walk->data))
                return false;
        }
    }
    return true;
}

void changes_walk(Context *cx, Workspace *workspace, const ChangeWalk *walk) {
    const size_t period = walk->store->argument->layout.bytes, bytes = walk->store->bytes;
    const size_t chunk = CHUNK_BYTES / period * period;
    const size_t stride =
        walk->most_chunks ? (bytes / chunk / walk->most_chunks + 1) * chunk : chunk;
    char *before = workspace_scratch(workspace, (size_t)2 * CHUNK_BYTES),
         *after = before + CHUNK_BYTES;
    for (size_t at = walk->start / period * period; at < bytes; at += stride) {
        const size_t length = bytes - at < chunk ? bytes - at : chunk;
        device_read(cx, workspace->device, walk->before, at, length, before);
        device_read(cx, workspace->device, walk->after, at, length, after);
        if (memcmp(before, after, length) != 0 && !walk_chunk(walk, at, length, before, after))
            return;
    }
}

bool change_is_tolerated(const Change *change, const Store *store, double tolerance) {
    return lane_agrees(change->lane, change->before, change->after, tolerance,
                       store->floors[change->field]);
}
