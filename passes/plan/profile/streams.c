#include "passes/plan/profile/streams.h"

#include <math.h>

enum {
    WINDOW_CELLS = 4,  // a gap of more cells parts two streams
    MAX_STREAMS = 128, // further ones are added to the last, to keep the time linear
};

bool stream_is_dense(const Stream *stream, int dimension) {
    const double step = fabs(stream->step[dimension]);
    return !(stream->irregular & (1U << dimension)) && step > 0 &&
           step <= stream->columns * stream->bytes;
}

bool stream_has_vector_form(const Stream *stream) {
    return !stream->is_scalar && stream_is_dense(stream, X) &&
           fabs(stream->step[X]) == stream->bytes;
}

bool stream_is_record(const Stream *stream) {
    return stream->columns > 1 && stream->columns * stream->bytes == stream->span &&
           !stream->is_scalar && fabs(stream->step[X]) >= stream->span;
}

bool stream_is_shared(const Stream *stream, int dimension) {
    return !(stream->irregular & (1U << dimension)) && stream->step[dimension] == 0;
}

// ---- One access ----

// From the shortest step to the longest, each direction either lengthens what is covered or
// repeats it.
static void measure_footprint(Stream *stream, const Sample *address, const double *counts) {
    stream->footprint = stream->extent = stream->bytes;
    for (unsigned left = (1U << DIRECTIONS) - 1; left;) {
        int next = -1;
        for (int d = 0; d < DIRECTIONS; d++)
            if ((left & (1U << d)) &&
                (next < 0 || fabs(sample_step(address, d)) < fabs(sample_step(address, next))))
                next = d;
        left &= ~(1U << next);
        stream->extent += fabs(sample_step(address, next)) * (counts[next] - 1);
        if (sample_step(address, next) != 0 && counts[next] > 1)
            stream->footprint =
                fmin(fmax(stream->footprint, SECTOR_BYTES) * counts[next], stream->extent);
    }
}

void stream_place(Stream *stream, const Sample *address, const double counts[DIRECTIONS]) {
    stream->root = address->root;
    stream->columns = 1;
    stream->is_scalar = stream->node->kind == NODE_MEMBER || (address->bent & ALONG_X);
    stream->start = address->here;
    stream->span = stream->bytes;
    stream->irregular = address->irregular & ALL_DIMENSIONS;
    for (int d = 0; d < GROUP_DIMENSIONS; d++)
        stream->step[d] = sample_step(address, d);
    measure_footprint(stream, address, counts);
}

// ---- Joining ----

static bool move_together(const Stream *left, const Stream *right) {
    return left->root && left->root == right->root && left->stores == right->stores &&
           left->loop == right->loop && left->bytes == right->bytes && !left->irregular &&
           !right->irregular && left->step[X] == right->step[X] && left->step[Y] == right->step[Y];
}

// Whether `other`, moved by `shift`, overlaps the stream or nearly does.
static bool is_beside(const Stream *stream, const Stream *other, double shift) {
    const double gap = WINDOW_CELLS * stream->bytes, start = other->start + shift;
    return move_together(stream, other) && start < stream->start + stream->span + gap &&
           stream->start < start + other->span + gap;
}

static void widen(Stream *stream, const Stream *access) {
    const double end = fmax(stream->start + stream->span, access->start + access->span);
    stream->start = fmin(stream->start, access->start);
    stream->span = end - stream->start;
    stream->runs = fmax(stream->runs, access->runs);
    // Cells that one work-item takes in turns with its stores cannot be joined.
    stream->is_scalar |=
        access->is_scalar ||
        (access->turn != stream->turn && fabs(stream->step[X]) > stream->bytes && !stream->stores);
    stream->is_masked &= access->is_masked;
    if ((stream->columns + 1) * stream->bytes <= stream->span)
        stream->columns++;
    else
        stream->is_reused = !stream->stores;
}

static void add_access(Context *cx, Streams *streams, const Stream *access) {
    FOR_EACH (stream, streams) {
        if (is_beside(stream, access, 0)) {
            widen(stream, access);
            return;
        }
    }
    if (streams->count < MAX_STREAMS)
        VECTOR_PUSH(cx, streams, *access);
    else
        VECTOR_LAST(streams).runs += access->runs / VECTOR_LAST(streams).columns;
}

static bool share_memory(const Stream *left, const Stream *right) {
    return left->root == right->root && left->stores == right->stores;
}

// Streams of one buffer cover the sum of their footprints, unless they overlap.
static double bytes_of_buffer(const Streams *streams, const Stream *first) {
    double sum = 0, low = first->start, high = low;
    FOR_EACH (stream, streams) {
        if (!share_memory(stream, first))
            continue;
        if (stream < first)
            return 0;
        sum += stream->footprint;
        low = fmin(low, stream->start);
        high = fmax(high, stream->start + stream->extent);
    }
    return fmin(sum, high - low);
}

void streams_find_rows(Streams *streams) {
    FOR_EACH (stream, streams) {
        stream->follows_row = false;
        FOR_EACH (other, streams)
            stream->follows_row |= other != stream && !stream->stores && stream->step[Y] != 0 &&
                                   is_beside(stream, other, stream->step[Y]);
    }
}

void streams_join(Context *cx, Profile *profile) {
    Streams streams = {0};
    FOR_EACH (access, &profile->streams) {
        const Stream *before = access == profile->streams.items ? access : access - 1;
        access->turn = before->turn + (access->stores != before->stores);
        add_access(cx, &streams, access);
    }
    streams_find_rows(&streams);
    FOR_EACH (stream, &streams)
        if (stream->space != SPACE_LOCAL)
            profile->memory_bytes += bytes_of_buffer(&streams, stream);
    profile->streams = streams;
}
