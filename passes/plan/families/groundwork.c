// Groundwork lays open what a merge can share, so it is done only where one may follow.
#include "passes/plan/families/cpu_driver.h"
#include "passes/plan/families/families.h"

// On a CPU, unrolling also multiplies the values that the driver must keep across barriers.
bool groundwork_unrolls(const Planning *planning, const Profile *profile) {
    return !profile->is_too_large && (!profile->observes_group || planning->may_divide);
}

static bool runs_as_plain_vectors(const Profile *profile) {
    FOR_EACH (stream, &profile->streams)
        if (!driver_joins_accesses(stream))
            return false;
    return driver_vectorizes_group(profile);
}

// The test keeps a CPU's driver from vectorizing.
bool groundwork_peels_border(const Planning *planning, const Profile *profile) {
    return !profile->is_too_large && !profile->observes_group &&
           !(planning->settings->target->kind == TARGET_CPU && runs_as_plain_vectors(profile));
}
