// Groundwork lays open what a merge can share, so it is done only where one may follow.
#include "passes/plan/families/families.h"

enum { STENCIL_ACCESSES = 9 };

// On a CPU, unrolling also multiplies the values that the driver must keep across barriers.
bool groundwork_unrolls(const Planning *planning, const Profile *profile) {
    return !profile->is_too_large && (!profile->observes_group || planning->may_divide);
}

// The test keeps a CPU's driver from vectorizing, which only lanes make up for.
bool groundwork_peels_border(const Planning *planning, const Profile *profile) {
    double accesses = 0;
    FOR_EACH (stream, &profile->streams)
        accesses += stream_is_shared(stream, X) ? 0 : stream->runs * stream->columns;
    return !profile->is_too_large && !profile->observes_group &&
           (planning->settings->target->kind != TARGET_CPU || planning->may_divide ||
            accesses >= STENCIL_ACCESSES);
}
