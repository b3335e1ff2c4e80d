// What a merged kernel asks of a CPU, whose driver runs a group as a loop over its work-items.
// Lanes gain where the driver would leave the kernel scalar, unless they must be loaded one by one.
#include <math.h>

#include "passes/framework/machine.h"
#include "passes/plan/families/cpu_driver.h"
#include "passes/plan/families/merge.h"

enum {
    LINE_BYTES = 64,
    PAGE_BYTES = 4096,
    CACHED_PAGES = 2048,
    CACHE_BYTES = 15 << 20, // of the last level, that a launch can count on
    WORD_BYTES = 4,
    LONG_LOOP = 250, // in runs of its body
    VECTOR_REGISTERS = 32,
};

// In instructions.
static const double PROLOGUE = 1;
static const double ADDRESS = 0.5; // of each stream
static const double SHUFFLED_LANE = 0.25;
static const double GATHERED_LANE = 2;
static const double INSERTED_LANE = 4; // of a component, into a vector of whole cells
static const double SCATTERED_LANE = 6;
// Merged items each branch around an access that the data decide, where the driver would mask it.
static const double MISSED_BRANCH = 30;
static const double FLOAT_WAIT = 2;    // for the result of the trip before
static const double LONG_GATHER = 1.5; // times as much, once the pointers leave the registers
static const double SERIAL_LANE = 1.1;
static const double MASKED_LOOP = 5; // times as much, for selects and for lanes that have finished
static const double BORDER_ITEM = 0.5; // of an unmerged work-item, since the lanes share the index
static const double SPILL = 0.25; // for each operation, and each time that the registers overflow
// In transactions, for a leap to another page that no loop lets the hardware foresee.
static const double NEW_PAGE = 8;
// What memory that was not fetched ahead costs on top, as a share.
static const double UNFORESEEN_BYTES = 1;
// Of the operations between two barriers, the share that is left in a loop of one's own.
static const double SERIAL_LOOP = 0.2;
static const double SERIAL_STENCIL = 0.4;

static bool is_stencil(const Profile *profile) {
    FOR_EACH (stream, &profile->streams)
        if (stream->follows_row || (stream_is_dense(stream, X) && stream->columns > 2 &&
                                    stream->runs >= 1 && stream->span > fabs(stream->step[X])))
            return true;
    return false;
}

// As the channels of pixels are: whole vectors move, and are then sorted into lanes.
static bool is_shuffled(const Stream *stream) {
    return stream_is_record(stream) && stream_is_dense(stream, X);
}

static double count_accesses(const Stream *stream, const Merge *merge) {
    return stream->runs * stream->columns * merge_rows(merge, stream);
}

// The share of the index arithmetic that each lane must do for itself. Between barriers that is
// all of it, since it tests the local id.
static double share_for_each_lane(const Profile *profile) {
    double all = 0, scalar = 0;
    FOR_EACH (stream, &profile->streams) {
        all += stream->runs;
        scalar += stream_has_vector_form(stream) || is_shuffled(stream) ||
                          stream_is_shared(stream, X) || stream->loop
                      ? 0
                      : stream->runs;
    }
    return profile->work.barriers > 0 ? 1 : scalar / fmax(all, 1);
}

static bool has_long_loop(const Profile *profile) {
    FOR_EACH (loop, &profile->loops)
        if (loop->runs > LONG_LOOP)
            return true;
    return false;
}

// The next row uses the same lines, unless they are too many or all fall into one set of the cache.
static bool stays_cached(const Profile *profile, const Stream *stream) {
    const bool has_rows = profile->has_group && profile->group.size[Y] >= DRIVER_LANES;
    return !stream->loop && (has_rows || profile->global[X] <= CACHED_PAGES) &&
           stream_is_dense(stream, Y) && fmod(stream->step[X], PAGE_BYTES) != 0;
}

// Lanes choose between the two values, and store once.
static bool is_stored_in_both_arms(const Stream *stream) {
    const Node *branch = stream->stores ? node_enclosing(stream->node, NODE_IF) : NULL;
    const Node *first = branch ? statement_assignment(branch->children[IF_THEN]) : NULL;
    const Node *second = branch ? statement_assignment(branch->children[IF_ELSE]) : NULL;
    return first && second && node_equal(first->children[LEFT], second->children[LEFT]);
}

// ---- Memory ----

// In instructions, for one access of each lane.
static double cost_of_access(const Target *target, const Stream *stream, const Merge *merge) {
    const double lanes = (double)merge->lanes, copies = (double)merge->copies_x;
    if (stream_is_shared(stream, X))
        return 1;
    if (lanes == 1)
        return copies;
    if (stream->is_masked && !is_stored_in_both_arms(stream))
        return lanes * MISSED_BRANCH;
    if (stream_has_vector_form(stream))
        return ceil(lanes * stream->bytes * 8 / target->vector_bits);
    if (is_shuffled(stream))
        return lanes * SHUFFLED_LANE;
    return lanes * (stream->stores ? SCATTERED_LANE : GATHERED_LANE) *
           (lanes > DRIVER_LANES && !stream_is_dense(stream, X) ? LONG_GATHER : 1);
}

// An access misses the first cache unless the one before it was near. A loop that stands for a
// group goes from work-item to work-item.
static double misses_of_access(const Profile *profile, const Stream *stream, const Merge *merge) {
    const bool is_near = stream_is_dense(stream, X) || stream_is_shared(stream, X);
    const double distance =
        fabs(stream->loop && !merge->serializes ? stream->trip_step : stream->step[X]);
    if (stream->space != SPACE_GLOBAL || distance < LINE_BYTES || stream->span >= LINE_BYTES ||
        stays_cached(profile, stream))
        return 0;
    return (double)(merge->copies_x * (is_near ? 1 : merge->lanes)) *
           (!stream->loop && distance >= PAGE_BYTES ? NEW_PAGE : 1);
}

static bool needs_masks(const Profile *profile) {
    FOR_EACH (stream, &profile->streams)
        if (stream->is_masked)
            return true;
    return profile->has_guard;
}

// The processor does not fetch ahead for the masked loads of the driver's vectors, nor where lanes
// take a piece of one row after a piece of another. Neither matters to data in the cache.
static bool defeats_prefetch(const Profile *profile, const Merge *merge) {
    if (profile->memory_bytes < CACHE_BYTES)
        return false;
    if (merge_factor(merge) == 1)
        return needs_masks(profile) && driver_vectorizes_group(profile);
    return merge->group[Y] > 1 && merge->copies_y == 1 &&
           merge->group[X] * merge_factor(merge) < profile->global[X];
}

// ---- Instructions ----

// Lanes share a divergent loop under a mask, unless it accesses memory.
static double count_masked_operations(const Profile *profile) {
    FOR_EACH (stream, &profile->streams)
        if (stream->loop && stream->is_masked)
            return 0;
    return profile->work.masked;
}

static double count_operations(const Target *target, const Profile *profile, const Merge *merge) {
    const Work *work = &profile->work;
    const double lanes = (double)merge->lanes, copies = (double)(merge->copies_x * merge->copies_y);
    const double vectors = ceil(lanes * WORD_BYTES * 8 / target->vector_bits);
    const double masked = count_masked_operations(profile);
    const double serial = fmax(work->serial - masked - work->roots, 0);
    const double operations =
        lanes == 1 ? work->arithmetic
                   : (work->arithmetic - serial + masked * (MASKED_LOOP - 1)) * vectors +
                         (serial * SERIAL_LANE + work->assembled * INSERTED_LANE) * lanes;
    const double overflow = fmax(
        profile->live_words * vectors * (merge->serializes ? 1 : copies) / VECTOR_REGISTERS - 1, 0);
    const double addressing = work->addressing + ADDRESS * (double)profile->streams.count;
    const double indexings = merge->serializes
                                 ? copies
                                 : sqrt(copies) * (1 + (lanes - 1) * share_for_each_lane(profile));
    return PROLOGUE + addressing * indexings + operations * copies * (1 + SPILL * overflow);
}

// Lanes and copies wait together. Between barriers, the work-items of a group overlap anyway.
static double count_waits(const Profile *profile) {
    double waits = 0;
    FOR_EACH (loop, &profile->loops)
        waits += loop->recurrence == RECURRENCE_FLOAT ? loop->runs * FLOAT_WAIT : 0;
    return profile->work.barriers > 0 ? 0 : waits;
}

static double count_instructions(const Target *target, const Profile *profile, const Merge *merge) {
    double instructions = count_operations(target, profile, merge);
    FOR_EACH (stream, &profile->streams)
        instructions += count_accesses(stream, merge) * cost_of_access(target, stream, merge);
    return instructions + count_waits(profile);
}

// What is left of the unmerged kernel's instructions once the driver has vectorized what it can.
static double count_after_driver(const Profile *profile, double instructions) {
    if (driver_vectorizes_group(profile)) {
        instructions /= DRIVER_LANES;
        FOR_EACH (stream, &profile->streams)
            instructions += driver_joins_accesses(stream) ? 0 : stream->runs * stream->columns;
        return instructions;
    }
    FOR_EACH (loop, &profile->loops) {
        double inside = loop->work.arithmetic + loop->work.addressing;
        FOR_EACH (stream, &profile->streams)
            inside += stream->loop == loop->loop ? stream->runs * stream->columns : 0;
        instructions -= inside * (1 - 1 / driver_gain_in_loop(profile, loop));
    }
    return instructions;
}

// The driver vectorizes the loops that stand for a group, unless they hold long loops.
static double share_left_in_own_loops(const Profile *profile) {
    if (has_long_loop(profile))
        return 1;
    return is_stencil(profile) ? SERIAL_STENCIL : SERIAL_LOOP;
}

// Of a stencil's merged work-items, the share that touch its border, and so run item by item.
static double share_at_border(const Profile *profile, const Merge *merge) {
    if (!(profile->has_guard || profile->has_border_test) || !is_stencil(profile))
        return 0;
    const double rows = profile->dimensions & ALONG_Y ? (double)merge->copies_y : 0;
    return fmin(
        2 * ((double)merge->lanes / (double)profile->global[X] + rows / (double)profile->global[Y]),
        1);
}

Demand merge_demand_on_cpu(const Target *target, const Profile *profile, const Merge *merge) {
    const Work *work = &profile->work;
    const Merge none = merge_none(profile);
    const double factor = (double)merge_factor(merge);
    Demand demand = {.instructions = count_instructions(target, profile, merge),
                     .barriers = merge->serializes ? 0 : work->barriers};
    FOR_EACH (stream, &profile->streams)
        demand.transactions +=
            count_accesses(stream, merge) * misses_of_access(profile, stream, merge);
    if (defeats_prefetch(profile, merge))
        demand.memory_bytes = UNFORESEEN_BYTES * profile->memory_bytes;

    if (merge->serializes)
        demand.instructions *= share_left_in_own_loops(profile);
    else if (factor == 1)
        demand.instructions = count_after_driver(profile, demand.instructions);
    else
        demand.instructions += BORDER_ITEM * share_at_border(profile, merge) * factor *
                               count_instructions(target, profile, &none);
    demand.instructions +=
        (work->image_reads + work->image_writes) * factor * target->machine->image_instructions;
    return demand;
}
