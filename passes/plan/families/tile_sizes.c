// Proposes the sizes of a tiling that a step leaves open. There are three kinds of block:
//
//   - two axes and a loop: each work-item keeps a square of results in registers, and so uses each
//     cell that it loads from a tile several times;
//   - two axes and no loop: a square that is copied along one axis and used along the other;
//   - one axis: few points, so that there are many groups, and a deep tile that all items fill.
//
// On a CPU a group is one work-item, whose tiles and results stay in the cache.
#include "passes/plan/families/tile_sizes.h"

#include <sys/param.h>

enum {
    USUAL_ITEMS = 256,
    USUAL_SIZE = 4096,   // of a dimension, or a loop, that nothing is known of
    BUSY_GROUPS = 128,   // that keep a large GPU's multiprocessors busy
    MOST_WORDS = 64,     // of results that one work-item keeps
    FEW_WORDS = 16,      // the same where a group of any size must fit the registers
    TESTED_POINTS = 4,   // if each needs a loop of its own; a driver then stops unrolling
    PLAIN_POINTS = 4,    // of a work-item, where there is no tile; groups are slow to start
    FETCHED_CELLS = 32,  // that one work-item holds for the next tiles
    LONGEST_DEPTH = 256, // beyond it, filling the first tile takes too long
    SECTOR_POINTS = 8,   // fewer along a row waste part of each memory transaction
    ROW_GROUPS = 256,    // two for each multiprocessor, so that one computes while one copies
    WINDOW_ROW = 1024,   // points of a one-dimensional block
    CPU_EXTENT = 64,
    CPU_TILE_BYTES = 8 << 10, // that the results must leave
    CPU_ROWS = 16,            // that are walked side by side
};

// ---- Registers ----

// Of the stage that fetches the most, for each work-item.
static int64_t fetched_words(const Tiling *tiling) {
    int64_t most = 0;
    FOR_EACH (stage, &tiling->stages) {
        int64_t words = 0;
        FOR_EACH (operand, &stage->operands)
            if (operand->placement == IN_TILE && operand->is_read)
                words += tiling_extent(tiling, operand->major) *
                         tiling_extent(tiling, operand->minor) *
                         MAX(type_size(operand->type) / 4, 1) / tiling->items;
        most = MAX(most, words);
    }
    return most;
}

int64_t tile_held_words(const Tiling *tiling) {
    if (!tiling_has_loop(tiling))
        return 0;
    int64_t words = tiling_points(tiling) * tiling->kept_words + fetched_words(tiling);
    for (int axis = 0; axis < tiling->rank; axis++)
        words += axis_points(&tiling->axes[axis]);
    return words;
}

// ---- What is known of the launch ----

static int64_t expected_size(const Tiling *tiling, Coordinate coordinate) {
    const LaunchHint *hint = tiling->nest.run->hint;
    if (coordinate != COORDINATE_SPREAD)
        return hint ? hint->global[coordinate] : USUAL_SIZE;
    const int64_t trips = trips_expected(tiling->nest.cx, &tiling->nest.spread, hint);
    return trips > 0 ? trips : expected_size(tiling, COORDINATE_X);
}

static int64_t expected_groups(const Tiling *tiling) {
    int64_t groups = 1;
    const Coordinate last = tiling->nest.spread.loop ? COORDINATE_SPREAD : COORDINATE_Z;
    const bool is_known = tiling->nest.run->hint;
    for (Coordinate coordinate = COORDINATE_X; coordinate <= last; coordinate++) {
        const int64_t extent = tiling_extent(tiling, coordinate);
        if (is_known || tiling_axis(tiling, coordinate))
            groups *= (expected_size(tiling, coordinate) + extent - 1) / extent;
    }
    return groups;
}

// The size of the host's groups, if the kernel stays under them and it is known; else 0.
static int64_t host_items(const PassRun *run) {
    const LaunchHint *hint = run->hint;
    return hint && run->settings->relaunch != RELAUNCH_ADD
               ? hint->local[0] * hint->local[1] * hint->local[2]
               : 0;
}

// More groups than the host starts would only take turns.
static int64_t wanted_groups(const PassRun *run, int64_t busy) {
    const int64_t items = host_items(run);
    const int64_t *global = items ? run->hint->global : NULL;
    return items ? MIN(global[0] * global[1] * global[2] / items, busy) : busy;
}

// ---- Choices ----

static void halve_block(Tiling *tiling) {
    Axis *axes = tiling->axes;
    axes[tiling->rank == 2 && axes[1].extent >= axes[0].extent].extent /= 2;
}

static void choose_square(Tiling *tiling) {
    const PassRun *run = tiling->nest.run;
    const bool fits_any_group = run->settings->relaunch != RELAUNCH_ADD && !run->hint;
    int64_t points = (fits_any_group ? FEW_WORDS : MOST_WORDS) / tiling->kept_words;
    FOR_EACH (stage, &tiling->stages)
        points = stage->speculates ? points : MIN(points, TESTED_POINTS);
    tiling->axes[0].extent = tiling->axes[1].extent = USUAL_ITEMS / 2;
    while (tiling_block_points(tiling) > tiling->items &&
           (tiling_block_points(tiling) > points * tiling->items ||
            expected_groups(tiling) < wanted_groups(run, BUSY_GROUPS)))
        halve_block(tiling);
}

static void choose_row(Tiling *tiling) {
    Axis *axis = &tiling->axes[0];
    axis->extent = tiling->items;
    while (axis->extent > SECTOR_POINTS &&
           expected_groups(tiling) < wanted_groups(tiling->nest.run, ROW_GROUPS))
        axis->extent /= 2;
}

static void choose_for_cpu(Tiling *tiling) {
    tiling->axes[0].extent = tiling->axes[1].extent = CPU_EXTENT;
    FOR_EACH (stage, &tiling->stages)
        FOR_EACH (operand, &stage->operands)
            if (tiling->rank == 1 && operand->placement == IN_TILE &&
                operand->major == tiling->axes[0].coordinate)
                tiling->axes[0].extent = CPU_ROWS;
    while (tiling_block_points(tiling) > 1 &&
           (tiling_has_loop(tiling) ? tiling_room(tiling) < CPU_TILE_BYTES
                                    : tiling_local_bytes(tiling) > tiling_room(tiling)))
        halve_block(tiling);
}

// A larger block copies less border for each point.
static void choose_for_windows(Tiling *tiling) {
    tiling->axes[0].extent = tiling->rank == 1 ? WINDOW_ROW : WAVE_ITEMS;
    tiling->axes[1].extent = WAVE_ITEMS;
    while (tiling_block_points(tiling) > tiling->items &&
           (tiling_local_bytes(tiling) > tiling_room(tiling) ||
            (tiling->items > 1 && expected_groups(tiling) < BUSY_GROUPS)))
        halve_block(tiling);
}

static void choose_block(Tiling *tiling) {
    if (tiling->windows.count) {
        choose_for_windows(tiling);
    } else if (tiling->items == 1) {
        choose_for_cpu(tiling);
    } else if (tiling->rank == 1 && !tiling->stages.count) {
        tiling->axes[0].extent = PLAIN_POINTS * tiling->items;
    } else if (tiling->rank == 1) {
        choose_row(tiling);
    } else if (tiling_has_loop(tiling)) {
        choose_square(tiling);
    } else {
        tiling->axes[0].extent = WAVE_ITEMS;
        tiling->axes[1].extent = tiling->stages.count
                                     ? WAVE_ITEMS
                                     : MAX(tiling->items / WAVE_ITEMS, 1) *
                                           (tiling->nest.spread.loop ? 1 : PLAIN_POINTS);
    }
}

static void choose_depth(Tiling *tiling) {
    const int64_t words = tiling->rank == 2 ? FETCHED_CELLS / 2 : FETCHED_CELLS + 2;
    tiling->depth = tiling->items == 1 ? CPU_EXTENT : LONGEST_DEPTH;
    while (tiling->depth > 1 && (tiling_local_bytes(tiling) > tiling_room(tiling) ||
                                 (tiling->items > 1 && fetched_words(tiling) > words)))
        tiling->depth /= 2;
}

static int64_t choose_items(const PassRun *run) {
    if (run->settings->target->kind != TARGET_GPU)
        return 1;
    const int64_t most = host_items(run) ? host_items(run) : USUAL_ITEMS;
    int64_t items = 1;
    while (items * 2 <= most)
        items *= 2;
    return items;
}

// Keeps a size that was asked for, and else takes the proposal.
static int64_t settle(int64_t *size, int64_t proposal) {
    return *size = *size ? *size : proposal;
}

void tile_propose_sizes(Tiling tiling, TileRequest *request) {
    tiling.items = settle(&request->items, choose_items(tiling.nest.run));
    choose_block(&tiling);
    tiling.axes[0].extent = settle(&request->width, tiling.axes[0].extent);
    tiling.axes[1].extent = settle(&request->height, tiling.axes[1].extent);
    choose_depth(&tiling);
    settle(&request->depth, tiling.depth);
    if (tiling.nest.spread.loop) {
        const int64_t extent = tiling_extent(&tiling, COORDINATE_SPREAD);
        const int64_t blocks = (expected_size(&tiling, COORDINATE_SPREAD) + extent - 1) / extent;
        settle(&request->parts, MIN(blocks, USUAL_ITEMS));
    }
}

const TileAdvisor tile_advisor = {tile_propose_sizes};
