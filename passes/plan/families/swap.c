// Another dimension takes the place of x, if more accesses then follow memory. On a CPU, so
// does an outer loop take the place of an inner one.
#include <math.h>

#include "passes/plan/families/families.h"
#include "passes/plan/profile/streams.h"

// Accesses for which neighbours along the dimension need a transaction each.
static double count_scattered(const Profile *profile, int dimension) {
    double count = 0;
    FOR_EACH (stream, &profile->streams)
        if (!stream_is_dense(stream, dimension) && !stream_is_shared(stream, dimension))
            count += stream->runs * stream->columns;
    return count;
}

static const Profile *swapped(Context *cx, const Profile *old, int dimension) {
    Profile *profile = NEW(cx, Profile);
    *profile = *old;
    profile->global[X] = old->global[dimension];
    profile->global[dimension] = old->global[X];
    profile->streams = (Streams){0};
    const Dimensions both = ALONG_X | (1U << dimension);
    FOR_EACH (before, &old->streams) {
        Stream stream = *before;
        stream.step[X] = before->step[dimension];
        stream.step[dimension] = before->step[X];
        if (stream.irregular & both && (stream.irregular & both) != both)
            stream.irregular ^= both;
        VECTOR_PUSH(cx, &profile->streams, stream);
    }
    streams_find_rows(&profile->streams);
    return profile;
}

// Accesses that leap on each trip of the inner loop, less those that would after an exchange.
static double gain_of_exchange(const Profile *profile) {
    double gain = 0;
    FOR_EACH (stream, &profile->streams)
        if (stream->outer_step != 0)
            gain += stream->runs * ((fabs(stream->trip_step) > stream->span) -
                                    (fabs(stream->outer_step) > stream->span));
    return gain;
}

static void offer_loop_exchange(Planning *planning, const Plan *base) {
    Context *cx = planning->cx;
    Profile *profile = NEW(cx, Profile);
    *profile = *base->profile;
    profile->streams = (Streams){0};
    FOR_EACH (before, &base->profile->streams) {
        Stream stream = *before;
        stream.trip_step = before->outer_step != 0 ? before->outer_step : before->trip_step;
        VECTOR_PUSH(cx, &profile->streams, stream);
    }
    Plan plan = plan_extend(planning, base, "exchanged loops");
    step_set_text(cx, plan_add(planning, &plan, "swap"), "axis", "x");
    plan.profile = profile;
    plan.demand = plan_demand(planning, profile);
    plan_offer(planning, plan);
}

void family_swap(Planning *planning, const Plan *base) {
    const Profile *profile = base->profile;
    if (planning->settings->target->kind == TARGET_CPU && gain_of_exchange(profile) > 0)
        offer_loop_exchange(planning, base);
    if (profile->observes_group || profile->work.image_reads + profile->work.image_writes > 0)
        return;
    for (int d = Y; d < GROUP_DIMENSIONS; d++) {
        if (!(profile->dimensions & (1U << d)) ||
            2 * count_scattered(profile, d) >= count_scattered(profile, X))
            continue;
        Plan plan = plan_extend(planning, base, "dimensions x and %c exchanged", "xyz"[d]);
        step_set_text(planning->cx, plan_add(planning, &plan, "swap"), "axis", d == Y ? "y" : "z");
        plan.profile = swapped(planning->cx, profile, d);
        plan.demand = plan_demand(planning, plan.profile);
        plan_offer(planning, plan);
    }
}
