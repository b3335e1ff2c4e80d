// Settles the launch that a profile is for: the launch file's, or a guess.
#include "passes/plan/profile.h"

#include "passes/plan/profile/walk.h"

enum {
    GUESSED_ROWS = 1 << 13, // work-items, if each walks a row or a column of its own
    DRIVERS_GROUP = 256,
};

static void set_launch(Profile *profile, const LaunchHint *hint) {
    static const int64_t guesses[][GROUP_DIMENSIONS] = {
        {1 << 24, 1, 1}, {1 << 12, 1 << 12, 1}, {1 << 8, 1 << 8, 1 << 8}};
    const int rank = profile->dimensions > (ALONG_X | ALONG_Y) ? 2 : profile->dimensions > ALONG_X;
    profile->has_sizes = hint != NULL;
    profile->has_group = profile->group.evidence >= GROUP_HINTED;
    for (int d = 0; d < GROUP_DIMENSIONS; d++)
        profile->global[d] = hint ? hint->global[d] : guesses[rank][d];
    if (!hint || profile->has_group || profile->observes_group)
        return;
    // Drivers that pick the group take a long row, which must divide the launch.
    int64_t row = DRIVERS_GROUP;
    while (hint->global[X] > DRIVERS_GROUP && hint->global[X] % row)
        row--;
    profile->group = (GroupShape){{row, 1, 1}, GROUP_ASSUMED};
}

// Memory would not hold millions of long rows.
static bool walks_own_row(const Profile *profile) {
    FOR_EACH (stream, &profile->streams)
        if (stream->space == SPACE_GLOBAL && stream->trips >= GUESSED_OUTER_TRIPS &&
            stream->step[X] != 0 && stream->trip_step != 0 &&
            stream->footprint > 2 * stream->bytes * profile_items(profile))
            return profile->dimensions == ALONG_X;
    return false;
}

// A helper that is called twice counts twice, which only the walk can tell.
static bool is_too_large(Context *cx, const Node *kernel) {
    const Nodes functions = function_with_callees(cx, kernel);
    size_t nodes = 0;
    FOR_EACH (function, &functions)
        nodes += node_size(*function);
    return nodes > MAX_NODES;
}

Profile profile_of(Context *cx, const Settings *settings, const Node *kernel,
                   const LaunchHint *hint, bool observes_group) {
    Profile launch = {.group = group_shape(cx, kernel, hint),
                      .dimensions = group_id_dimensions(cx, kernel),
                      .observes_group = observes_group,
                      .is_too_large = is_too_large(cx, kernel)};
    set_launch(&launch, hint);
    if (hint)
        FOR_EACH (argument, &hint->arguments)
            launch.local_bytes += argument->local_bytes;
    if (launch.is_too_large)
        return launch;
    const Profile profile = walk_kernel(cx, settings, kernel, hint, launch);
    if (hint || !walks_own_row(&profile))
        return profile;
    launch.global[X] = GUESSED_ROWS;
    return walk_kernel(cx, settings, kernel, hint, launch);
}

double profile_items(const Profile *profile) {
    return (double)profile->global[0] * (double)profile->global[1] * (double)profile->global[2];
}
