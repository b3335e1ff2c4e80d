// Chooses the sizes that the user left open. There are three kinds of block:
//
//   - two axes and a loop: each work-item keeps a square of results in registers, and so uses each
//     cell that it loads from a tile several times;
//   - two axes and no loop: a square that is copied along one axis and used along the other;
//   - one axis: few points, so that there are many groups, and a deep tile that all items fill.
//
// On a CPU a group is one work-item, whose tiles and results stay in the cache.
#include <inttypes.h>

#include "passes/transform/tile/tiling.h"

enum {
    USUAL_ITEMS = 256,
    USUAL_SIZE = 4096,    // of a dimension, or a loop, that nothing is known of
    BUSY_GROUPS = 128,    // that keep a large GPU's multiprocessors busy
    WAVE_ITEMS = 32,      // along the first axis, so that a wave stores one stretch
    SQUARE_ITEMS = 16,    // the same for a square of results
    MOST_WORDS = 64,      // of results that one work-item keeps
    FEW_WORDS = 16,       // the same where a group of any size must fit the registers
    TESTED_POINTS = 4,    // if each needs a loop of its own; a driver then stops unrolling
    PLAIN_POINTS = 4,     // of a work-item, where there is no tile; groups are slow to start
    FETCHED_CELLS = 32,   // that one work-item holds for the next tiles
    LONGEST_DEPTH = 256,  // beyond it, filling the first tile takes too long
    SECTOR_POINTS = 8,    // fewer along a row waste part of each memory transaction
    VECTOR_WORDS = 4,     // a GPU's widest load from local memory
    SPILLING_WORDS = 256, // of results, beyond which no GPU has the registers
    ROW_GROUPS = 256,     // two for each multiprocessor, so that one computes while one copies
    WINDOW_ROW = 1024,    // points of a one-dimensional block
    CPU_EXTENT = 64,
    CPU_TILE_BYTES = 8 << 10, // that the results must leave
    CPU_ROWS = 16,            // that are walked side by side

};

static int64_t smaller(int64_t one, int64_t other) {
    return one < other ? one : other;
}

static int64_t larger(int64_t one, int64_t other) {
    return one > other ? one : other;
}

static int64_t power_of_two_below(int64_t value) {
    int64_t power = 1;
    while (power * 2 <= value)
        power *= 2;
    return power;
}

static int64_t chosen(int64_t requested, int64_t otherwise) {
    return requested ? requested : otherwise;
}

int64_t axis_points(const Axis *axis) {
    return axis->extent / axis->items;
}

int64_t tiling_points(const Tiling *tiling) {
    return axis_points(&tiling->axes[0]) * (tiling->rank > 1 ? axis_points(&tiling->axes[1]) : 1);
}

int64_t tiling_extent(const Tiling *tiling, Coordinate coordinate) {
    const Axis *axis = tiling_axis(tiling, coordinate);
    return axis ? axis->extent : coordinate == COORDINATE_TRIP ? tiling->depth : 1;
}

// ---- Tiles ----

// Points that run side by side read along a row. Padding moves each row to other banks, and keeps
// it aligned where it is read in vectors.
TileLayout tile_layout(const Tiling *tiling, const Operand *operand) {
    const bool has_banks = tiling->nest.run->settings->target->banks > 0;
    const bool is_side_by_side = tiling->rank == 2 || tiling->items == 1;
    if (operand->major == COORDINATE_NONE || operand->major == COORDINATE_TRIP)
        return (TileLayout){operand->major, operand->minor, 0};
    if (operand->minor == COORDINATE_TRIP && is_side_by_side)
        return (TileLayout){operand->minor, operand->major, has_banks ? VECTOR_WORDS : 0};
    return (TileLayout){operand->major, operand->minor, has_banks};
}

static int64_t tile_cells(const Tiling *tiling, const Operand *operand) {
    const TileLayout layout = tile_layout(tiling, operand);
    return tiling_extent(tiling, layout.rows) *
           (tiling_extent(tiling, layout.columns) + layout.padding);
}

int64_t tiling_local_bytes(const Tiling *tiling) {
    int64_t bytes = 0;
    FOR_EACH (stage, &tiling->stages)
        FOR_EACH (operand, &stage->operands)
            if (operand->placement == IN_TILE)
                bytes += tile_cells(tiling, operand) * type_size(operand->type);
    FOR_EACH (window, &tiling->windows) {
        int64_t cells = 1;
        for (int axis = 0; axis < tiling->rank; axis++)
            cells *= tiling->axes[axis].extent + window->border[axis];
        bytes += cells * type_size(window->type);
    }
    return bytes;
}

// Of the stage that fetches the most, for each work-item.
static int64_t fetched_words(const Tiling *tiling) {
    int64_t most = 0;
    FOR_EACH (stage, &tiling->stages) {
        int64_t words = 0;
        FOR_EACH (operand, &stage->operands)
            if (operand->placement == IN_TILE && operand->is_read)
                words += tiling_extent(tiling, operand->major) *
                         tiling_extent(tiling, operand->minor) *
                         larger(type_size(operand->type) / 4, 1) / tiling->items;
        most = larger(most, words);
    }
    return most;
}

// ---- What is known of the launch ----

bool tiling_has_loop(const Tiling *tiling) {
    return tiling->stages.count && tiling->stages.items[0].counted.loop;
}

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
    return items ? smaller(global[0] * global[1] * global[2] / items, busy) : busy;
}

// Of the variables that each point keeps through a tiled loop.
static int64_t count_kept_words(const Tiling *tiling) {
    Context *cx = tiling->nest.cx;
    Map seen = {0};
    int64_t bytes = 0;
    FOR_EACH (stage, &tiling->stages) {
        Map earlier = {0};
        bool is_before = true;
        FOR_EACH_NODE (node, tiling->nest.run->function) {
            is_before &= node != stage->counted.loop;
            if (is_before && node->kind == NODE_VARIABLE)
                map_add(cx, &earlier, node->symbol);
            if (!is_before && node->kind == NODE_NAME && map_has(&earlier, node->symbol) &&
                nest_variation(&tiling->nest, node) & VARIES_WITH_DATA &&
                map_add(cx, &seen, node->symbol))
                bytes += larger(type_size(node->symbol->type), 4);
        }
        FOR_EACH (operand, &stage->operands)
            bytes += operand->placement == IN_REGISTER ? larger(type_size(operand->type), 4) : 0;
    }
    return larger(bytes / 4, 1);
}

int64_t tiling_held_words(const Tiling *tiling) {
    if (!tiling_has_loop(tiling))
        return 0;
    int64_t words = tiling_points(tiling) * tiling->kept_words + fetched_words(tiling);
    for (int axis = 0; axis < tiling->rank; axis++)
        words += axis_points(&tiling->axes[axis]);
    return words;
}

// ---- Choices ----

static void halve_block(Tiling *tiling) {
    Axis *axes = tiling->axes;
    axes[tiling->rank == 2 && axes[1].extent >= axes[0].extent].extent /= 2;
}

int64_t tiling_block_points(const Tiling *tiling) {
    return tiling->axes[0].extent * (tiling->rank == 2 ? tiling->axes[1].extent : 1);
}

static void choose_square(Tiling *tiling) {
    const PassRun *run = tiling->nest.run;
    const bool fits_any_group = run->settings->relaunch != RELAUNCH_ADD && !run->hint;
    int64_t points = (fits_any_group ? FEW_WORDS : MOST_WORDS) / tiling->kept_words;
    FOR_EACH (stage, &tiling->stages)
        points = stage->speculates ? points : smaller(points, TESTED_POINTS);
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

static int64_t memory_budget(const Tiling *tiling) {
    enum { RESERVED_BYTES = 2 << 10 }; // for the flags of live points, and for the driver
    const int64_t results = tiling->items == 1 && tiling_has_loop(tiling)
                                ? tiling_block_points(tiling) * tiling->kept_words * 4
                                : 0;
    return tiling->nest.run->settings->target->local_bytes - RESERVED_BYTES - results;
}

static void choose_for_cpu(Tiling *tiling) {
    tiling->axes[0].extent = tiling->axes[1].extent = CPU_EXTENT;
    FOR_EACH (stage, &tiling->stages)
        FOR_EACH (operand, &stage->operands)
            if (tiling->rank == 1 && operand->placement == IN_TILE &&
                operand->major == tiling->axes[0].coordinate)
                tiling->axes[0].extent = CPU_ROWS;
    while (tiling_block_points(tiling) > 1 &&
           (tiling_has_loop(tiling) ? memory_budget(tiling) < CPU_TILE_BYTES
                                    : tiling_local_bytes(tiling) > memory_budget(tiling)))
        halve_block(tiling);
}

// A larger block copies less border for each point.
static void choose_for_windows(Tiling *tiling) {
    tiling->axes[0].extent = tiling->rank == 1 ? WINDOW_ROW : WAVE_ITEMS;
    tiling->axes[1].extent = WAVE_ITEMS;
    while (tiling_block_points(tiling) > tiling->items &&
           (tiling_local_bytes(tiling) > memory_budget(tiling) ||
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
                                     : larger(tiling->items / WAVE_ITEMS, 1) *
                                           (tiling->nest.spread.loop ? 1 : PLAIN_POINTS);
    }
}

// Either every work-item has points, or none has more than one.
static void share_points(Tiling *tiling) {
    Axis *fast = &tiling->axes[0], *slow = &tiling->axes[1];
    fast->items = smaller(fast->extent, tiling->items);
    if (tiling->rank == 1)
        return;
    fast->items = smaller(fast->items, tiling_has_loop(tiling) ? SQUARE_ITEMS : WAVE_ITEMS);
    slow->items = smaller(slow->extent, tiling->items / fast->items);
    fast->items = smaller(fast->extent, tiling->items / slow->items);
}

static void choose_depth(Tiling *tiling) {
    const int64_t words = tiling->rank == 2 ? FETCHED_CELLS / 2 : FETCHED_CELLS + 2;
    tiling->depth = tiling->items == 1 ? CPU_EXTENT : LONGEST_DEPTH;
    while (tiling->depth > 1 && (tiling_local_bytes(tiling) > memory_budget(tiling) ||
                                 (tiling->items > 1 && fetched_words(tiling) > words)))
        tiling->depth /= 2;
}

bool tiling_check_memory(const Tiling *tiling, int64_t bytes, int64_t room) {
    return bytes <= room || pass_declined(tiling->nest.run, tiling->nest.run->function,
                                          "the tiles would take %" PRId64
                                          " bytes of local memory, and there is room for %" PRId64,
                                          bytes, room > 0 ? room : 0);
}

bool tiling_schedule(Tiling *tiling, const TileRequest *request) {
    PassRun *run = tiling->nest.run;
    const int64_t host = host_items(run);
    const int64_t gpu_items = host ? power_of_two_below(host) : USUAL_ITEMS;
    tiling->items =
        chosen(request->items, run->settings->target->kind == TARGET_GPU ? gpu_items : 1);
    tiling->clamps = request->clamps;
    tiling->kept_words = count_kept_words(tiling);
    choose_block(tiling);
    tiling->axes[0].extent = chosen(request->width, tiling->axes[0].extent);
    tiling->axes[1].extent = chosen(request->height, tiling->axes[1].extent);
    share_points(tiling);
    choose_depth(tiling);
    tiling->depth = chosen(request->depth, tiling->depth);
    if (tiling->nest.spread.loop) {
        const int64_t extent = tiling_extent(tiling, COORDINATE_SPREAD);
        const int64_t blocks = (expected_size(tiling, COORDINATE_SPREAD) + extent - 1) / extent;
        tiling->parts = chosen(request->parts, smaller(blocks, USUAL_ITEMS));
    }
    if (!tiling_check_memory(tiling, tiling_local_bytes(tiling), memory_budget(tiling)))
        return false;
    const int64_t words = tiling_points(tiling) * tiling->kept_words;
    return tiling->items == 1 || words <= SPILLING_WORDS ||
           pass_declined(run, run->function,
                         "each work-item would keep %" PRId64 " bytes; take a smaller block",
                         words * 4);
}
