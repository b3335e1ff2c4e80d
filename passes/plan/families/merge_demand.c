// What a merged launch asks of any device. merge_gpu.c and merge_cpu.c count one work-item's part.
#include <math.h>

#include "passes/plan/families/merge.h"

static const double IDLE_ITEM = 1.5; // instructions on a CPU

Merge merge_none(const Profile *profile) {
    const int64_t *size = profile->group.size;
    return (Merge){1, 1, 1, .group = {size[0], size[1], size[2]}};
}

int64_t merge_factor(const Merge *merge) {
    return merge->lanes * merge->copies_x * merge->copies_y;
}

double merge_rows(const Merge *merge, const Stream *stream) {
    if (stream_is_shared(stream, Y) || (stream->follows_row && !merge->is_strided))
        return stream->stores ? (double)merge->copies_y : 1;
    return (double)merge->copies_y;
}

// On a CPU, a drop-in's spare groups return at once, but a working group may have spare work-items.
// A driver that picks the groups takes whole rows.
static void leave_groups_spare(const Profile *profile, const Merge *merge, Demand *demand) {
    const int64_t factors[GROUP_DIMENSIONS] = {merge->lanes * merge->copies_x, merge->copies_y, 1};
    const double workers = ceil(profile_items(profile) / (double)merge_factor(merge));
    double started = 1;
    for (int d = 0; d < GROUP_DIMENSIONS; d++) {
        const bool is_row = d == X && !profile->has_group && profile->dimensions != ALONG_X;
        const double size = (double)(is_row ? profile->global[d] : merge->group[d]);
        started *= size * ceil((double)profile->global[d] / size / (double)factors[d]);
    }
    demand->group_items = fmin(demand->group_items, workers);
    demand->spare_between = 0; // a core does nothing else while it starts one
    demand->instructions += IDLE_ITEM * fmax(started / workers - 1, 0);
}

Demand merge_demand(const Target *target, const Profile *profile, const Merge *merge,
                    bool relaunches) {
    const bool is_gpu = target->kind == TARGET_GPU;
    const double items = profile_items(profile), factor = (double)merge_factor(merge);
    Demand demand = (is_gpu ? merge_demand_on_gpu : merge_demand_on_cpu)(target, profile, merge);
    demand.group_items = (double)(merge->group[0] * merge->group[1] * merge->group[2]);
    demand.groups = ceil(items / factor / demand.group_items);
    demand.local_bytes = (double)profile->local_bytes;
    demand.memory_bytes += profile->memory_bytes;
    demand.atomics = profile->work.global_atomics * items;
    if (relaunches) {
        demand.group_items = fmin(demand.group_items, ceil(items / factor));
        return demand;
    }
    demand.host_groups = ceil(items / demand.group_items);
    // Runs of groups that work take turns with runs of spare ones.
    demand.spare_between = demand.host_groups - demand.groups;
    if (!is_gpu && factor > 1)
        leave_groups_spare(profile, merge, &demand);
    return demand;
}
