// A group gathers the atomics of many work-items, or shares the long loop of one.
#include <math.h>

#include "passes/analysis/lone.h"
#include "passes/framework/machine.h"
#include "passes/plan/families/families.h"

enum {
    USUAL_ITEMS = 256,
    USUAL_CELLS = 256,   // that a group flushes
    LOCAL_ATOMIC = 4,    // turns of the banks
    TREE_STEP = 6,       // instructions
    TRIPS_IN_FLIGHT = 8, // more than in a loop that is not unrolled
    FEWEST_TRIPS = 4,    // for each work-item of a group that shares a loop
    USUAL_BLOCK = 8192,
    MOST_EACH = 1 << 16,
    GROUPS_IN_UNIT = 4,
};

// The cells of an atomic are not known here, so it may prove to gather nothing.
static const double DOUBT_OF_CELLS = 0.25;

static int64_t wanted_items(const Planning *planning, const Profile *profile) {
    return planning->may_reshape || !profile->has_group ? USUAL_ITEMS
                                                        : group_items(&profile->group);
}

// ---- Atomics ----

static void offer_gathering(Planning *planning, const Plan *base, int64_t items, int64_t each) {
    const Profile *profile = base->profile;
    Plan plan = plan_extend(planning, base, "the atomics of %lld work-items gathered",
                            (long long)items * each);
    Step *step = plan_add(planning, &plan, "reduce");
    step_set(planning->cx, step, "loops", 0);
    step_set(planning->cx, step, "items", items);
    step_set(planning->cx, step, "each", each);
    Demand *demand = &plan.demand;
    const double times = (double)each, atomics = profile->work.global_atomics * times;
    demand->group_items = (double)items;
    demand->groups = ceil(profile_items(profile) / (double)(items * each));
    demand->instructions = demand->instructions * times + 4.0 * USUAL_CELLS / (double)items;
    demand->transactions = demand->transactions * times + (items > 1 ? LOCAL_ATOMIC * atomics : 0);
    demand->partial_stores *= times;
    demand->round_trips *= times;
    demand->barriers = items > 1 ? 2 : 0;
    demand->atomics = demand->groups * fmin(USUAL_CELLS, atomics * (double)items);
    demand->host_groups = demand->spare_between = 0;
    plan.doubt += DOUBT_OF_CELLS;
    plan_offer(planning, plan);
}

// The largest blocks that leave each unit some groups, and smaller ones.
static void offer_gatherings(Planning *planning, const Plan *base) {
    const Target *target = planning->settings->target;
    const int64_t items = target->kind == TARGET_GPU ? wanted_items(planning, base->profile) : 1;
    const double most =
        profile_items(base->profile) / (double)(items * target->machine->units * GROUPS_IN_UNIT);
    int64_t each = 1;
    while ((double)(2 * each) <= most && each < MOST_EACH)
        each *= 2;
    // A guessed launch may be much smaller.
    while (!base->profile->has_sizes && items * each > USUAL_BLOCK)
        each /= 2;
    offer_gathering(planning, base, items, each);
    if (each >= 4)
        offer_gathering(planning, base, items, each / 4);
}

static void offer_registers(Planning *planning, const Plan *base) {
    Plan plan = plan_extend(planning, base, "atomics gathered in variables");
    Step *step = plan_add(planning, &plan, "reduce");
    step_set(planning->cx, step, "loops", 0);
    step_set(planning->cx, step, "atomics", 1);
    Profile *profile = NEW(planning->cx, Profile);
    *profile = *base->profile;
    profile->work.global_atomics = 1;
    plan.profile = profile;
    plan.demand = plan_demand(planning, profile);
    plan.doubt += DOUBT_OF_CELLS;
    plan_offer(planning, plan);
}

// ---- Loops ----

// The outermost loop whose body runs most often, unless it stores to one cell after another.
static const LoopProfile *find_longest_loop(const Profile *profile) {
    const LoopProfile *longest = NULL;
    FOR_EACH (loop, &profile->loops)
        if (!node_enclosing_loop(loop->loop) && (!longest || loop->runs > longest->runs))
            longest = loop;
    FOR_EACH (stream, &profile->streams)
        if (longest && stream->stores && node_contains(longest->loop, stream->node) &&
            (stream->trip_step != 0 || stream->outer_step != 0))
            return NULL;
    return longest;
}

// Neighbouring work-items now lie a trip apart.
static Streams shared_streams(Context *cx, const Profile *old, const Node *loop, double items) {
    Streams streams = {0};
    FOR_EACH (before, &old->streams) {
        Stream stream = *before;
        const bool is_inside = node_contains(loop, stream.node);
        stream.step[X] = !is_inside            ? 0
                         : stream.loop == loop ? stream.trip_step
                                               : stream.outer_step;
        if (is_inside && stream.stores)
            continue;
        stream.runs /= is_inside ? items : 1;
        if (stream.loop == loop) {
            stream.trips /= items;
            stream.trip_step *= items;
        }
        VECTOR_PUSH(cx, &streams, stream);
    }
    return streams;
}

static void offer_sharing(Planning *planning, const Plan *base, const LoopProfile *loop,
                          int64_t items) {
    Context *cx = planning->cx;
    const Profile *old = base->profile;
    if (old->has_sizes && loop->trips < (double)(FEWEST_TRIPS * items))
        return;
    const bool is_lone = lone_item_stores(cx, planning->kernel);
    // Without the sizes there may be work-items enough already, unless all but one are idle.
    if (!old->has_sizes && !is_lone)
        return;
    Profile profile = *old;
    profile.global[X] = is_lone ? items : old->global[X] * items;
    profile.group = (GroupShape){{items, 1, 1}, GROUP_REQUIRED};
    profile.streams = shared_streams(cx, old, loop->loop, (double)items);
    profile.work.barriers = log2((double)items) + 1;
    profile.work.arithmetic =
        old->work.arithmetic / (double)items + TREE_STEP * profile.work.barriers;
    profile.work.addressing /= (double)items;
    profile.work.serial /= (double)items;
    profile.work.wide /= (double)items;
    profile.work.image_reads /= (double)items;
    profile.work.global_atomics /= (double)items;

    Plan plan = plan_extend(planning, base, "a loop shared by %lld work-items", (long long)items);
    Step *step = plan_add(planning, &plan, "reduce");
    step_set(cx, step, "atomics", 0);
    step_set(cx, step, "items", items);
    plan.demand = plan_demand(planning, &profile);
    plan.demand.round_trips = 1 + plan.demand.round_trips / TRIPS_IN_FLIGHT;
    plan.demand.host_groups = plan.demand.spare_between = 0;
    plan_offer(planning, plan);
}

void family_reduce(Planning *planning, const Plan *base) {
    const Profile *profile = base->profile;
    const TargetKind kind = planning->settings->target->kind;
    if (profile->work.global_atomics >= 2 && profile->loops.count > 0)
        offer_registers(planning, base);
    if (profile->observes_group || kind == TARGET_DSP)
        return;
    if (profile->work.global_atomics > 0)
        offer_gatherings(planning, base);
    const LoopProfile *loop = kind == TARGET_GPU ? find_longest_loop(profile) : NULL;
    if (!loop)
        return;
    offer_sharing(planning, base, loop, wanted_items(planning, profile));
    if (planning->may_reshape) {
        offer_sharing(planning, base, loop, USUAL_ITEMS / 4);
        offer_sharing(planning, base, loop, planning->settings->target->machine->largest_group);
    }
}
