// Merging pays in three ways: wider accesses, loads that the merged items share, and, on a CPU,
// vector arithmetic that the driver would not find. It costs registers and parallelism. Each rule
// below names the gain that it is after; docs/performance.md has the measurements behind them.
#include "passes/preset/model.h"

enum {
    GPU_ACCESS_BYTES = 16,     // the widest load
    GPU_LEAST_ITEMS = 1 << 16, // that keep a large GPU busy
    CPU_LEAST_ITEMS = 64,
    GPU_GROUP_ITEMS = 256,   // more in a group leave multiprocessors idle at each barrier
    GPU_PRIVATE_BYTES = 320, // of merged arrays, before they leave the registers
    CPU_PRIVATE_BYTES = 512,
    MANY_ACCESSES = 16,     // for one work-item: it has a loop, or a large stencil
    HEAVY_OPERATIONS = 250, // beyond which arithmetic, not memory, sets the time
    TILE_ROWS = 8,
};

static const MergeChoice no_merge = {.width = 1, .copies_x = 1, .copies_y = 1};

static double varying(const Traffic *traffic) {
    return traffic->contiguous + traffic->scattered;
}

static bool has_vector_form(const Features *features) {
    const Traffic *global = &features->global_memory;
    return global->contiguous > 0 && global->contiguous >= 2 * global->scattered &&
           features->serial_operations * 4 <= features->operations && features->element_lanes <= 4;
}

// As in a matrix product: rows of work-items load the same values, again and again.
static bool rows_share_loads(const Features *features) {
    const double all = varying(&features->global_memory) + varying(&features->local_memory);
    const double common =
        features->global_memory.common_to_rows + features->local_memory.common_to_rows;
    return common >= MANY_ACCESSES && 4 * common >= all;
}

static bool is_heavy(const Features *features) {
    return features->operations >= HEAVY_OPERATIONS;
}

static int64_t within_private_budget(const Features *features, int64_t width, int64_t budget) {
    while (width > 1 &&
           (width * features->private_bytes > budget || width * features->element_lanes > 16))
        width /= 2;
    return width;
}

static MergeChoice choose_for_gpu_groups(const Features *features) {
    MergeChoice choice = no_merge;
    const int64_t items = group_items(&features->group);
    if (rows_share_loads(features) && has_vector_form(features)) {
        choice.width = 4;
        choice.copies_y = TILE_ROWS;
    } else if (features->group.size[1] > 1) {
        choice.copies_y = items > GPU_GROUP_ITEMS ? items / GPU_GROUP_ITEMS : 2;
        choice.is_strided = true;
    } else if (items >= GPU_GROUP_ITEMS) {
        choice.copies_x = 4;
        choice.is_strided = choice.fixes_group = true;
    }
    return choice;
}

static MergeChoice choose_for_gpu(const Features *features, bool relaunches) {
    MergeChoice choice = no_merge;
    if (features->observes_group)
        return relaunches && features->has_barrier ? choose_for_gpu_groups(features) : choice;
    if (!has_vector_form(features))
        return choice;
    const int64_t full_width = GPU_ACCESS_BYTES / features->element_bytes;
    choice.width = within_private_budget(features, full_width ? full_width : 1, GPU_PRIVATE_BYTES);
    if (rows_share_loads(features)) {
        choice.copies_y = TILE_ROWS;
    } else if (features->overlaps_along_y && features->element_bytes < 4) {
        choice.width = choice.width > 8 ? 8 : choice.width;
        choice.copies_y = TILE_ROWS;
    }
    // Under the same launch most work-items only start and stop, which must be paid for.
    const bool reuses = features->global_memory.contiguous >= MANY_ACCESSES ||
                        features->overlaps_along_x || features->overlaps_along_y;
    return relaunches || reuses ? choice : no_merge;
}

static MergeChoice choose_for_cpu(const Features *features, bool relaunches) {
    MergeChoice choice = no_merge;
    if (features->observes_group && !relaunches)
        return choice;
    if (features->has_barrier && !rows_share_loads(features)) {
        choice.serializes = features->group.evidence >= GROUP_HINTED;
        return choice;
    }
    const bool reuses = features->overlaps_along_x || features->overlaps_along_y;
    if (!has_vector_form(features) ||
        !(relaunches || reuses || is_heavy(features) || features->element_bytes < 4))
        return choice;
    choice.width = within_private_budget(features, 16, CPU_PRIVATE_BYTES);
    if (rows_share_loads(features) || (features->overlaps_along_y && features->element_bytes < 4))
        choice.copies_y = TILE_ROWS;
    return choice;
}

// Halves a factor until it divides the sizes that are known.
static int64_t fit_sizes(const Features *features, int dimension, int64_t factor) {
    while (factor > 1 && (features->global[dimension] % factor ||
                          (features->observes_group && features->group.size[dimension] % factor)))
        factor /= 2;
    return factor;
}

static void keep_device_busy(const Features *features, int64_t least_items, MergeChoice *choice) {
    const int64_t items = features->global[0] * features->global[1] * features->global[2];
    int64_t *const factors[] = {&choice->copies_y, &choice->copies_x, &choice->width};
    for (size_t i = 0; items && i < LENGTH_OF(factors); i++)
        while (*factors[i] > 1 &&
               items / (choice->width * choice->copies_x * choice->copies_y) < least_items)
            *factors[i] /= 2;
}

MergeChoice model_choose(const Features *features, const Settings *settings) {
    const TargetKind kind = settings->target->kind;
    const bool relaunches = settings->relaunch != RELAUNCH_NEVER;
    MergeChoice choice = no_merge;
    if (kind == TARGET_DSP) {
        choice.serializes = true;
        return choice;
    }
    choice = kind == TARGET_GPU ? choose_for_gpu(features, relaunches)
                                : choose_for_cpu(features, relaunches);
    choice.width = fit_sizes(features, 0, choice.width);
    choice.copies_x = fit_sizes(features, 0, choice.copies_x);
    choice.copies_y = fit_sizes(features, 1, choice.copies_y);
    keep_device_busy(features, kind == TARGET_GPU ? GPU_LEAST_ITEMS : CPU_LEAST_ITEMS, &choice);
    choice.fixes_group &= features->group.evidence == GROUP_HINTED && choice.copies_x > 1;
    return choice;
}
