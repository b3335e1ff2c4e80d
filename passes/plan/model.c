// Merging pays in three ways: wider accesses, loads that the merged items share, and, on a CPU,
// vector arithmetic that the driver would not find. It costs registers and parallelism.
// docs/performance.md lists the rules, and the measurements that they were fitted to.
#include "passes/plan/model.h"

enum {
    ACCESS_BYTES = 16,         // a GPU's widest load; an element this wide needs no lanes
    GPU_LEAST_ITEMS = 1 << 18, // that keep a large GPU busy
    GPU_LEAST_TILES = 1 << 15, // likewise, if each has a tile of results to work on
    GPU_WAVE = 32,
    CPU_LEAST_ITEMS = 64,
    GPU_GROUP_ITEMS = 256,   // more in a group leave multiprocessors idle at each barrier
    GPU_PRIVATE_BYTES = 320, // of merged arrays, before they leave the registers
    CPU_PRIVATE_BYTES = 512,
    MANY_ACCESSES = 16,     // for one work-item: it has a loop, or a large stencil
    HEAVY_OPERATIONS = 250, // beyond which arithmetic, not memory, sets the time
    LONG_OPERATIONS = 1500, // beyond which more lanes only cost registers
    STENCIL_ACCESSES = 9,   // from which rows are worth sharing
    TILE_ROWS = 8,
    CPU_LANES = 16,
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

static bool reuses_reads(const Features *features) {
    return features->overlaps_along_x || features->overlaps_along_y;
}

static MergeChoice choose_for_gpu_groups(const Features *features) {
    MergeChoice choice = no_merge;
    const int64_t items = group_items(&features->group);
    // The copies would run such a loop one after another, and it is where a reduction loads.
    if (features->has_own_bound)
        return choice;
    if (rows_share_loads(features) && has_vector_form(features)) {
        choice.width = 4;
        const int64_t waves = items / choice.width / GPU_WAVE; // one of which must remain
        choice.copies_y = waves < TILE_ROWS ? waves : TILE_ROWS;
    } else if (features->group.size[1] > 1) {
        choice.copies_y = items >= GPU_GROUP_ITEMS ? 4 : 2;
        choice.is_strided = true;
    } else if (items >= GPU_GROUP_ITEMS) {
        if (features->local_memory.broadcast >= MANY_ACCESSES)
            choice.width = 2;
        else
            choice.copies_x = 4;
        choice.is_strided = choice.fixes_group = true;
    }
    return choice;
}

// A GPU starts work-items more slowly than light ones finish, so fewer of them gain even where
// little becomes a vector.
static int64_t gpu_width(const Features *features) {
    const bool is_long = features->operations >= LONG_OPERATIONS;
    if (features->element_bytes >= ACCESS_BYTES)
        return 1;
    if (!has_vector_form(features))
        return is_long ? 1 : 4;
    const int64_t full_load = ACCESS_BYTES / features->element_bytes;
    if (!reuses_reads(features) || full_load == 1)
        return full_load;
    // A stencil keeps several vectors at once.
    return is_long || (features->overlaps_along_y && full_load == 4) ? 4 : 8;
}

// Images have no wide accesses, and lanes would spread a wave's pixels apart. Two rows halve the
// work-items without that. It pays where they only read images, or share a tile of one.
static MergeChoice choose_for_gpu_images(const Features *features, bool relaunches) {
    MergeChoice choice = no_merge;
    const bool has_rows =
        features->has_barrier ? features->group.size[1] > 1 : features->dimensions & ALONG_Y;
    if (relaunches && has_rows && (features->has_barrier || !features->writes_images) &&
        !features->private_bytes && !features->has_atomics) {
        choice.copies_y = 2;
        choice.is_strided = features->has_barrier;
    }
    return choice;
}

static MergeChoice choose_for_gpu(const Features *features, bool relaunches) {
    MergeChoice choice = no_merge;
    const Traffic *global = &features->global_memory;
    if (features->reads_images || features->writes_images)
        return choose_for_gpu_images(features, relaunches);
    if (features->observes_group && (features->has_barrier || !relaunches))
        return relaunches ? choose_for_gpu_groups(features) : choice;
    if (features->has_divergent_loop || features->masked_loads > 2 || features->has_atomics)
        return choice;
    if (rows_share_loads(features)) {
        choice.width =
            within_private_budget(features, has_vector_form(features) ? 8 : 4, GPU_PRIVATE_BYTES);
        choice.copies_y = TILE_ROWS;
        return choice;
    }
    // Under the same launch most work-items only start and stop, which reuse must pay for.
    if (!relaunches && (!has_vector_form(features) || features->private_bytes ||
                        !(features->overlaps_along_x || global->contiguous >= MANY_ACCESSES)))
        return choice;
    if (global->transposed > 0 && global->transposed >= global->contiguous) {
        choice.copies_y = 4;
        choice.packs = true;
    } else if (features->private_bytes && features->overlaps_along_x) {
        // As in a median filter: the driver finds work that scalar copies share, but not lanes.
        choice.copies_x = within_private_budget(features, 8, GPU_PRIVATE_BYTES);
    } else if (global->contiguous > 0) {
        choice.width = within_private_budget(features, gpu_width(features), GPU_PRIVATE_BYTES);
        choice.copies_y =
            features->overlaps_along_y && global->contiguous >= STENCIL_ACCESSES ? 4 : 1;
    }
    return choice;
}

static MergeChoice choose_for_cpu_groups(const Features *features) {
    MergeChoice choice = no_merge;
    const Traffic *local = &features->local_memory;
    const bool is_tiled_stencil =
        features->group.size[1] > 1 && local->contiguous >= STENCIL_ACCESSES;
    if ((is_tiled_stencil || local->broadcast >= MANY_ACCESSES) && !features->has_atomics)
        choice.width = CPU_LANES;
    else
        choice.serializes = choice.packs = features->group.evidence >= GROUP_HINTED;
    return choice;
}

// The driver vectorizes light, straight-line kernels itself, and does gathers better.
static bool cpu_gains_by_lanes(const Features *features, bool relaunches) {
    const Traffic *global = &features->global_memory;
    if (global->contiguous == 0 || features->has_divergent_loop || features->has_atomics ||
        features->element_bytes >= ACCESS_BYTES)
        return false;
    if (is_heavy(features) && global->contiguous + global->broadcast >= global->scattered)
        return relaunches || has_vector_form(features);
    return global->scattered == 0 && (features->has_branches || reuses_reads(features)) &&
           (relaunches || global->contiguous >= STENCIL_ACCESSES || features->element_bytes < 4);
}

static MergeChoice choose_for_cpu(const Features *features, bool relaunches) {
    MergeChoice choice = no_merge;
    if (features->observes_group && !relaunches)
        return choice;
    if (rows_share_loads(features)) {
        choice.width = has_vector_form(features) ? CPU_LANES : CPU_LANES / 2;
        choice.copies_y = TILE_ROWS;
    } else if (features->has_barrier) {
        choice = choose_for_cpu_groups(features);
    } else if (cpu_gains_by_lanes(features, relaunches)) {
        choice.width = CPU_LANES;
        choice.copies_y = features->overlaps_along_y && features->element_bytes < 4 ? TILE_ROWS : 1;
    }
    choice.width = within_private_budget(features, choice.width, CPU_PRIVATE_BYTES);
    return choice;
}

// Halves a factor until it divides the sizes that are known.
static int64_t fit_sizes(const Features *features, int dimension, int64_t factor) {
    factor = factor ? factor : 1;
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

// The test keeps a CPU's driver from vectorizing, so there a merge must follow.
bool model_wants_interior(const Features *features, const Settings *settings) {
    return settings->target->kind != TARGET_CPU || settings->relaunch != RELAUNCH_NEVER ||
           varying(&features->global_memory) >= STENCIL_ACCESSES;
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
    const int64_t gpu_items = rows_share_loads(features) ? GPU_LEAST_TILES : GPU_LEAST_ITEMS;
    keep_device_busy(features, kind == TARGET_GPU ? gpu_items : CPU_LEAST_ITEMS, &choice);
    choice.packs |= kind == TARGET_GPU && !features->has_barrier &&
                    features->global_memory.scattered >= 4 &&
                    choice.width * choice.copies_x * choice.copies_y == 1;
    choice.fixes_group &=
        features->group.evidence == GROUP_HINTED && choice.width * choice.copies_x > 1;
    return choice;
}
