// Plans that tile a kernel, spread one of its loops, or both. The pass says what it can tile, and
// tile_sizes.c proposes a block; this adds a smaller one, and counts what each asks of the device.
#include <inttypes.h>
#include <math.h>

#include "passes/analysis/lone.h"
#include "passes/framework/machine.h"
#include "passes/framework/runner.h"
#include "passes/plan/families/families.h"
#include "passes/plan/families/tile_sizes.h"
#include "passes/plan/table.h"

enum { FEWEST_TRIPS = 16, FEWEST_IMAGE_READS = 4, FEWEST_ITEMS = 1 << 16, WORD_BYTES = 4 };

static const double DOUBT = 0.05;         // tiles make long code
static const double DROP_IN_DOUBT = 0.25; // and a drop-in uses them only in groups of one size

// Nothing overlaps the first fetch and the last stores, which tells where tiles are refilled
// seldom.
static const double UNHIDDEN_FETCH = 4;
static const double CPU_LOOP_DOUBT = 4; // lanes do better, where the launch can be merged

static const double SMALLER_DOUBT = 0.2; // a large square hides its latency better than it seems to

// On a GPU, in instructions or registers.
static const double PROLOGUE = 60;
static const double REFILL = 40;
static const double POINT = 20;         // its place, bounds and indices, outside a tiled loop
static const double COPIED_CELL = 14;   // its address, test, load and store
static const double FUSED_SHARE = 0.85; // of the arithmetic in a tiled loop
static const double WINDOW_TRIP = 4;    // of a loop that reads a window
static const double BASE_REGISTERS = 40;
static const double CELLS_IN_A_TURN = 2.5; // of local memory, when they are loaded as vectors
static const double CHAIN_TRIPS = 0.012;   // round trips for each trip of a point's own chain

// On a CPU, in instructions.
static const double CPU_LANES = 6; // that the driver's vectors are worth
static const double CPU_COPIED_CELL = 4;
static const double COPIES_OF_PIXEL = 2;   // into the tiles whose borders hold it
static const double CPU_CACHED_READ = 0.1; // the share that is left of an image's read

typedef struct Costing {
    const Tiling *tiling;
    const Profile *profile;
    double spread_trips; // of one old work-item; 1 if nothing is spread
    double points;       // in a block
    Demand demand;
} Costing;

// ---- What the profile says of the nest ----

// How often one old work-item runs a node. Normalizing keeps each loop's place in the source.
static double runs_in_item(const Profile *profile, const Node *node) {
    for (const Node *loop = node_enclosing_loop(node); loop; loop = node_enclosing_loop(loop))
        FOR_EACH (known, &profile->loops)
            if (known->loop->span.first == loop->span.first)
                return known->runs;
    return 1;
}

static double runs_in_point(const Costing *costing, const Node *node) {
    return fmax(runs_in_item(costing->profile, node) / costing->spread_trips, 1);
}

static Costing begin_costing(const Tiling *tiling, const Profile *profile) {
    const CountedLoop *spread = &tiling->nest.spread;
    Costing costing = {tiling, profile, spread->loop ? runs_in_item(profile, spread->body) : 1,
                       .points = 1};
    double groups = 1;
    for (Coordinate coordinate = COORDINATE_X; coordinate <= COORDINATE_SPREAD; coordinate++) {
        const double extent = (double)tiling_extent(tiling, coordinate);
        const double size = coordinate == COORDINATE_SPREAD ? costing.spread_trips
                                                            : (double)profile->global[coordinate];
        groups *= ceil(size / extent);
        costing.points *= extent;
    }
    costing.demand = (Demand){.groups = groups,
                              .group_items = (double)tiling->items,
                              .memory_bytes = profile->memory_bytes};
    return costing;
}

static bool leaves_memory(const Tiling *tiling, const Node *access) {
    FOR_EACH (stage, &tiling->stages)
        FOR_EACH (operand, &stage->operands)
            FOR_EACH (own, &operand->accesses)
                if (own->node == access)
                    return operand->placement != IN_MEMORY;
    FOR_EACH (window, &tiling->windows)
        FOR_EACH (load, &window->loads)
            if (*load == access)
                return true;
    return false;
}

// The accesses of one point that stay in memory.
typedef struct Traffic {
    double near, scattered; // as neighbouring points along the first axis make them
    double in_loops;
} Traffic;

static Traffic count_traffic(const Costing *costing) {
    const Nest *nest = &costing->tiling->nest;
    const Coordinate fast = costing->tiling->axes[0].coordinate;
    Traffic traffic = {0};
    FOR_EACH (statement, &nest->statements) {
        const Accesses accesses = accesses_of(nest->cx, *statement);
        FOR_EACH (access, &accesses) {
            if (access->space == SPACE_PRIVATE || access->kind == ACCESS_CALL ||
                leaves_memory(costing->tiling, access->node))
                continue;
            const double runs = runs_in_point(costing, access->node);
            const bool is_near =
                access_follows(nest, access, fast, NULL) ||
                !(nest_address_variation(nest, access->node) & variation_along(fast));
            *(is_near ? &traffic.near : &traffic.scattered) += runs;
            traffic.in_loops += runs > 1 && access->space == SPACE_GLOBAL ? runs : 0;
        }
    }
    return traffic;
}

// How often a stage fills its tiles.
static double refills_of(const Costing *costing, const Stage *stage) {
    const CountedLoop *counted = &stage->counted;
    if (!counted->loop)
        return 1;
    const double entries = runs_in_point(costing, counted->loop);
    return entries *
           ceil(runs_in_point(costing, counted->body) / entries / (double)costing->tiling->depth);
}

static double cells_of(const Tiling *tiling, const Operand *operand) {
    return (double)(tiling_extent(tiling, operand->major) * tiling_extent(tiling, operand->minor)) *
           (operand->is_read + operand->is_written);
}

static double window_reads(const Costing *costing, const Window *window) {
    double reads = 0;
    FOR_EACH (load, &window->loads)
        reads += runs_in_point(costing, *load);
    return reads;
}

// ---- A GPU ----

static void add_gpu_stage(Costing *costing, const Stage *stage) {
    const Tiling *tiling = costing->tiling;
    Demand *demand = &costing->demand;
    const double refills = refills_of(costing, stage), items = (double)tiling->items;
    const double trips = stage->counted.loop ? refills * (double)tiling->depth : 1;
    const double busy = fmin(fmax(costing->points, 32) / items, 1); // the share of waves
    FOR_EACH (operand, &stage->operands) {
        if (operand->placement != IN_TILE)
            continue;
        const double words = ceil((double)type_size(operand->type) / WORD_BYTES);
        const double copied = refills * fmax(cells_of(tiling, operand) / items, 1);
        const Axis *axis = tiling_axis(tiling, operand->minor == COORDINATE_TRIP ? operand->major
                                                                                 : operand->minor);
        const double used = trips * busy *
                            (double)(!stage->speculates ? tiling_points(tiling)
                                     : axis             ? axis_points(axis)
                                                        : 1) *
                            words / (tiling->rank == 2 && stage->speculates ? CELLS_IN_A_TURN : 1);
        demand->instructions += copied * COPIED_CELL + used;
        demand->transactions += 2 * copied * words + used;
    }
    demand->instructions += refills * REFILL;
    demand->round_trips += refills + 1 + (tiling_points(tiling) == 1 ? trips * CHAIN_TRIPS : 0);
    demand->barriers += stage->counted.loop ? 2 * refills : 1;
}

static void count_for_gpu(Costing *costing) {
    const Tiling *tiling = costing->tiling;
    const Work *work = &costing->profile->work;
    const Traffic traffic = count_traffic(costing);
    Demand *demand = &costing->demand;
    const double own = fmax(costing->points, 32) / (double)tiling->items;
    const double scattered = traffic.scattered * fmin((double)tiling->axes[0].items, 32);
    const double operations = tiling_has_loop(tiling) ? work->arithmetic * FUSED_SHARE
                                                      : work->arithmetic + work->addressing;
    demand->instructions = PROLOGUE + own * (POINT + operations / costing->spread_trips +
                                             traffic.near + traffic.scattered);
    demand->transactions = own * (traffic.near + scattered);
    demand->round_trips = 1 + (double)tiling_points(tiling) * traffic.in_loops / 2;
    FOR_EACH (stage, &tiling->stages)
        add_gpu_stage(costing, stage);
    FOR_EACH (window, &tiling->windows) {
        const double reads = own * window_reads(costing, window);
        demand->instructions += reads * WINDOW_TRIP + own * 2 * COPIED_CELL;
        demand->transactions += reads * ceil((double)type_size(window->type) / WORD_BYTES);
        demand->barriers = 1;
    }
    demand->local_bytes = (double)tiling_local_bytes(tiling);
    demand->registers = BASE_REGISTERS + (double)tile_held_words(tiling);
}

// ---- A CPU ----

static void count_for_cpu(Costing *costing, const Machine *machine) {
    const Tiling *tiling = costing->tiling;
    const Work *work = &costing->profile->work;
    const Traffic traffic = count_traffic(costing);
    Demand *demand = &costing->demand;
    double operations = work->arithmetic, copied = 0,
           images = work->image_reads + work->image_writes;
    FOR_EACH (window, &tiling->windows) {
        const double reads = window_reads(costing, window);
        const double cached = window->is_image ? fmin(reads / work->image_reads, 1) : 0;
        operations += reads - work->serial * cached * (1 - CPU_CACHED_READ);
        images += window->is_image ? COPIES_OF_PIXEL - cached * work->image_reads : 0;
        copied += 2 * costing->points * (1 + work->serial * cached / reads);
    }
    FOR_EACH (stage, &tiling->stages)
        FOR_EACH (operand, &stage->operands)
            if (operand->placement == IN_TILE)
                copied += refills_of(costing, stage) * cells_of(tiling, operand);
    const bool is_vector = tiling_has_loop(tiling) && traffic.in_loops == 0 && work->serial == 0;
    operations = is_vector ? operations / CPU_LANES : operations + work->addressing;
    demand->instructions =
        costing->points * (operations / costing->spread_trips + traffic.near + traffic.scattered) +
        copied * CPU_COPIED_CELL + costing->points * images * machine->image_instructions;
    demand->transactions = costing->points * traffic.scattered;
}

// ---- Plans ----

// A drop-in's tiles need groups of one size. A driver that is left to pick takes a size that
// divides.
static bool meets_host_group(const Planning *planning, const Tiling *tiling) {
    const LaunchHint *hint = planning->hint;
    if (planning->may_reshape || !hint || tiling->items == 1 ||
        !(tiling->stages.count || tiling->windows.count))
        return true;
    return hint->local[X] ? hint->local[X] * hint->local[Y] * hint->local[2] == tiling->items
                          : hint->global[X] % tiling->items == 0;
}

static bool set_sizes(Tiling *tiling, TileRequest request) {
    tile_propose_sizes(*tiling, &request);
    return tiling_set_sizes(tiling, &request);
}

static void offer(Planning *planning, const Plan *base, Tiling tiling, const TileRequest *request,
                  double doubt) {
    Context *cx = planning->cx;
    if (!set_sizes(&tiling, *request) || !meets_host_group(planning, &tiling))
        return;
    const bool tiles = tiling.stages.count || tiling.windows.count || !request->spreads;
    const int64_t height = tiling.rank == 2 ? tiling.axes[1].extent : 1;
    Plan plan = plan_extend(planning, base, "%s %" PRId64 " by %" PRId64,
                            request->regroups   ? "groups that take blocks of"
                            : !request->spreads ? "tiles for blocks of"
                            : tiles             ? "a loop spread and tiled in blocks of"
                                                : "a loop spread in blocks of",
                            tiling.axes[0].extent, height);
    Step *step = request->spreads ? plan_add(planning, &plan, "spread") : NULL;
    if (step)
        step_set(cx, step, "groups", tiling.parts);
    step = tiles ? plan_add(planning, &plan, "tile") : step;
    step_set(cx, step, "width", tiling.axes[0].extent);
    if (tiling.rank == 2)
        step_set(cx, step, "height", height);
    step_set(cx, step, "items", tiling.items);
    if (request->regroups)
        step_set(cx, step, "plain", 1);
    if (tiling_has_loop(&tiling))
        step_set(cx, step, "depth", tiling.depth);
    // Clamping saves branches. In a drop-in, it costs more in registers than that gains.
    if (tiling_has_loop(&tiling) && tiling.items > 1 && planning->may_reshape)
        step_set(cx, step, "clamp", 1);

    Costing costing = begin_costing(&tiling, base->profile);
    if (tiling.items == 1)
        count_for_cpu(&costing, planning->settings->target->machine);
    else
        count_for_gpu(&costing);
    plan.demand = costing.demand;
    plan.doubt += doubt + (planning->may_reshape ? DOUBT : DROP_IN_DOUBT);
    if (tiling.items == 1 && tiling_has_loop(&tiling) && !request->spreads)
        plan.doubt += CPU_LOOP_DOUBT;
    FOR_EACH (stage, &tiling.stages)
        if (stage->counted.loop && tiling.items > 1)
            plan.doubt += UNHIDDEN_FETCH / pow(refills_of(&costing, stage), 2);
    plan_offer(planning, plan);
}

static void offer_blocks(Planning *planning, const Plan *base, const Tiling *tiling,
                         TileRequest request) {
    Tiling proposed = *tiling;
    if (!set_sizes(&proposed, request))
        return;
    offer(planning, base, *tiling, &request, 0);
    if (proposed.items == 1 || !tiling_has_loop(tiling))
        return;
    request.width = proposed.axes[0].extent;
    request.height = proposed.rank == 2 ? proposed.axes[1].extent : 0;
    if (request.width * request.height <= proposed.items)
        return;
    *(request.height >= request.width ? &request.height : &request.width) /= 2;
    offer(planning, base, *tiling, &request, request.spreads ? 0 : SMALLER_DOUBT);
}

// Asks the pass what it would do, and takes back the edits that this needs.
static void explore(Planning *planning, const Plan *base, TileRequest request) {
    FunctionState *state = planning->state;
    if (lone_item_stores(planning->cx, planning->kernel))
        return;
    const Checkpoint checkpoint = runner_begin_trial(state);
    const Step step = {.pass = row_find("tile")->pass};
    PassRun run = {planning->cx, planning->settings,     state->function,
                   &step,        .hint = planning->hint, .state = state};
    Tiling tiling = {0};
    if (pass_may_reshape(&run) && tiling_plan(&run, &request, &tiling))
        offer_blocks(planning, base, &tiling, request);
    runner_roll_back(state, &checkpoint);
}

// Asking the pass takes time, so kernels that cannot gain are told by their profile.
static bool may_gain(const Profile *profile, bool by_spreading) {
    if (profile->observes_group || profile->work.global_atomics > 0)
        return false;
    FOR_EACH (stream, &profile->streams)
        if (stream->runs >= FEWEST_TRIPS
                ? !by_spreading || stream->stores
                : !by_spreading && (profile->dimensions & ALONG_Y) && !stream_is_dense(stream, X) &&
                      stream_is_dense(stream, Y))
            return true;
    return !by_spreading && profile->work.image_reads >= FEWEST_IMAGE_READS;
}

// No size that divides the launch fills a wave, as with a prime. Blocks need not divide it.
static bool needs_other_groups(const Planning *planning, const Profile *profile) {
    return planning->may_reshape && profile->has_sizes && !profile->has_group &&
           !profile->observes_group && profile->group.size[X] < planning->settings->target->wave &&
           profile_items(profile) >= FEWEST_ITEMS;
}

void family_tile(Planning *planning, const Plan *base) {
    if (!base->steps.count && may_gain(base->profile, false))
        explore(planning, base, (TileRequest){.tiles = true});
    if (!base->steps.count && needs_other_groups(planning, base->profile))
        explore(planning, base, (TileRequest){.tiles = true, .regroups = true});
}

void family_spread(Planning *planning, const Plan *base) {
    if (!base->steps.count && may_gain(base->profile, true))
        explore(planning, base, (TileRequest){.tiles = true, .spreads = true});
}
