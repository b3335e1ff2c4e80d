// The conditions are those of LLVM's loop vectorizer, which takes only innermost loops over
// scalars.
#include "passes/plan/families/cpu_driver.h"

#include <math.h>

enum {
    MOST_OPERATIONS = 250,
    WORD_BYTES = 4,
    NARROWEST_GROUP = 32,
    MOST_UNROLLED = 400, // operations
    VECTORS_IN_TRIP = 4, // a loop that cannot fill them runs mostly in its remainder
};

static bool moves_vectors(const Stream *stream) {
    return stream->node->kind == NODE_CALL ||
           (stream->node->type && type_width(stream->node->type) > 1);
}

// A short loop with a small body is unrolled first, and then stays scalar.
static bool unrolls_group(const Profile *profile) {
    const int64_t row = profile->group.size[X];
    return profile->has_group && row < NARROWEST_GROUP &&
           (double)row * (profile->size + (double)profile->streams.count) < MOST_UNROLLED;
}

bool driver_vectorizes_group(const Profile *profile) {
    const Work *work = &profile->work;
    FOR_EACH (stream, &profile->streams)
        if (moves_vectors(stream))
            return false;
    return profile->loops.count == 0 && work->barriers == 0 && work->serial <= work->roots &&
           work->divisions == 0 && work->arithmetic < MOST_OPERATIONS &&
           !profile->has_border_test && !unrolls_group(profile);
}

bool driver_joins_accesses(const Stream *stream) {
    const Type *element = stream->root ? stream->root->type->element : NULL;
    if (stream_is_shared(stream, X))
        return true;
    // It loses track of a pointer to bytes that is cast.
    if (element && type_size(element) < stream->bytes)
        return false;
    // Three narrow channels are too costly to sort into lanes.
    if (stream_is_record(stream) && stream_is_dense(stream, X))
        return stream->columns % 2 == 0 || stream->bytes >= WORD_BYTES;
    return stream_has_vector_form(stream);
}

static bool follows_trips(const Stream *stream) {
    return !moves_vectors(stream) && !stream->moves_with_data &&
           (fabs(stream->trip_step) == stream->bytes ||
            (stream->trip_step == 0 && !stream->stores));
}

double driver_gain_in_loop(const Profile *profile, const LoopProfile *loop) {
    if (!loop->is_innermost || loop->work.serial > 0 || loop->work.barriers > 0 ||
        loop->recurrence != RECURRENCE_REDUCTION)
        return 1;
    FOR_EACH (stream, &profile->streams)
        if (stream->loop == loop->loop && !follows_trips(stream))
            return 1;
    return fmax(fmin(loop->trips / VECTORS_IN_TRIP, DRIVER_LANES), 1);
}

bool driver_vectorizes_loop(const Profile *profile) {
    FOR_EACH (loop, &profile->loops)
        if (2 * loop->work.arithmetic > profile->work.arithmetic &&
            driver_gain_in_loop(profile, loop) > 1)
            return true;
    return false;
}
