// What a merged kernel asks of a CPU, whose driver runs a group as a loop over its work-items. The
// driver vectorizes that loop itself if the kernel is light and straight. Elsewhere lanes gain,
// unless they must be loaded one by one.
#include <math.h>

#include "passes/framework/machine.h"
#include "passes/plan/families/merge.h"

enum {
    LINE_BYTES = 64,
    PAGE_BYTES = 4096,
    WORD_BYTES = 4,
    DRIVER_LANES = 8,
    DRIVER_OPERATIONS = 250, // the most that it vectorizes
    VECTOR_REGISTERS = 32,
};

// In instructions.
static const double PROLOGUE = 4;
static const double ADDRESS = 2; // of each stream
static const double GATHERED_LANE = 2;
static const double SCATTERED_LANE = 6;
// Merged items each branch around an access that the data decide, where the driver would mask it.
static const double MISSED_BRANCH = 30;
static const double LONG_GATHER = 1.5; // times as much, once the pointers leave the registers
static const double SERIAL_LANE = 1.1;
static const double SPILL = 0.25; // for each operation, and each time that the registers overflow
// In transactions, for a leap to another page that no loop lets the hardware foresee.
static const double NEW_PAGE = 8;
// Of the operations between two barriers, the share that is left in a loop of one's own.
static const double SERIAL_LOOP = 0.2;

static bool is_stencil(const Profile *profile) {
    FOR_EACH (stream, &profile->streams)
        if (stream->follows_row || (stream_is_dense(stream, X) && stream->columns > 2 &&
                                    stream->runs >= 1 && stream->span > fabs(stream->step[X])))
            return true;
    return false;
}

static bool driver_vectorizes(const Profile *profile) {
    return !is_stencil(profile) && !profile->has_branches && profile->work.serial == 0 &&
           profile->work.arithmetic < DRIVER_OPERATIONS;
}

static bool has_vector_form(const Stream *stream) {
    return !stream->is_scalar && stream_is_dense(stream, X) &&
           fabs(stream->step[X]) == stream->bytes;
}

// The share of the index arithmetic that each lane must do for itself. Between barriers that is
// all of it, since it tests the local id.
static double share_for_each_lane(const Profile *profile) {
    double all = 0, scalar = 0;
    FOR_EACH (stream, &profile->streams) {
        all += stream->runs;
        scalar += has_vector_form(stream) || stream_is_shared(stream, X) || stream->loop
                      ? 0
                      : stream->runs;
    }
    return profile->work.barriers > 0 ? 1 : scalar / fmax(all, 1);
}

static bool has_long_loop(const Profile *profile) {
    FOR_EACH (loop, &profile->loops)
        if (loop->runs > DRIVER_OPERATIONS)
            return true;
    return false;
}

// The group's next row uses the same lines, unless they all fall into one set of the cache.
static bool stays_cached(const Profile *profile, const Stream *stream) {
    return !stream->loop && profile->has_group && profile->group.size[Y] >= DRIVER_LANES &&
           stream_is_dense(stream, Y) && fmod(stream->step[X], PAGE_BYTES) != 0;
}

static void add_stream(const Target *target, const Profile *profile, const Stream *stream,
                       const Merge *merge, Demand *demand) {
    const double lanes = (double)merge->lanes, copies = (double)merge->copies_x;
    const double count = stream->runs * stream->columns * merge_rows(merge, stream);
    const bool is_near = stream_is_dense(stream, X) || stream_is_shared(stream, X);
    if (stream_is_shared(stream, X))
        demand->instructions += count;
    else if (stream->is_masked && merge_factor(merge) > 1 && !merge->serializes)
        demand->instructions += count * copies * lanes * MISSED_BRANCH;
    else if (lanes == 1)
        demand->instructions += count * copies;
    else if (has_vector_form(stream))
        demand->instructions +=
            count * copies * ceil(lanes * stream->bytes * 8 / target->vector_bits);
    else
        demand->instructions += count * copies * lanes *
                                (stream->stores ? SCATTERED_LANE : GATHERED_LANE) *
                                (lanes > DRIVER_LANES && !is_near ? LONG_GATHER : 1);

    // An access misses the first cache unless the one before it was near. A loop that stands for a
    // group goes from work-item to work-item.
    const double distance =
        fabs(stream->loop && !merge->serializes ? stream->trip_step : stream->step[X]);
    if (stream->space == SPACE_GLOBAL && distance >= LINE_BYTES && stream->span < LINE_BYTES &&
        !stays_cached(profile, stream))
        demand->transactions += count * copies * (is_near ? 1 : lanes) *
                                (!stream->loop && distance >= PAGE_BYTES ? NEW_PAGE : 1);
}

Demand merge_demand_on_cpu(const Target *target, const Profile *profile, const Merge *merge) {
    const Work *work = &profile->work;
    const double lanes = (double)merge->lanes, copies = (double)(merge->copies_x * merge->copies_y);
    const double vectors = ceil(lanes * WORD_BYTES * 8 / target->vector_bits);
    Demand demand = {.barriers = merge->serializes ? 0 : work->barriers};
    FOR_EACH (stream, &profile->streams)
        add_stream(target, profile, stream, merge, &demand);
    double operations = work->arithmetic;
    if (lanes > 1)
        operations =
            (work->arithmetic - work->serial) * vectors + work->serial * lanes * SERIAL_LANE;
    const double overflow = fmax(
        profile->live_words * vectors * (merge->serializes ? 1 : copies) / VECTOR_REGISTERS - 1, 0);
    const double addressing = work->addressing + ADDRESS * (double)profile->streams.count;
    const double indexings = merge->serializes
                                 ? copies
                                 : sqrt(copies) * (1 + (lanes - 1) * share_for_each_lane(profile));
    demand.instructions +=
        PROLOGUE + addressing * indexings + operations * copies * (1 + SPILL * overflow);
    // The driver vectorizes the loops that stand for a group, unless they hold long loops or
    // a stencil.
    if (merge->serializes && !has_long_loop(profile) && !is_stencil(profile))
        demand.instructions *= SERIAL_LOOP;
    else if (merge_factor(merge) == 1 && driver_vectorizes(profile))
        demand.instructions /= DRIVER_LANES;
    demand.instructions += (work->image_reads + work->image_writes) * lanes * copies *
                           target->machine->image_instructions;
    return demand;
}
