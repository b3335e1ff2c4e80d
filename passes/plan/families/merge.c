// The merges that a kernel's launch divides into, each in the group size that suits it.
#include "passes/plan/families/merge.h"

#include <inttypes.h>
#include <math.h>

#include "passes/analysis/stack_use.h"
#include "passes/framework/machine.h"
#include "passes/framework/runner.h"
#include "passes/plan/families/cpu_driver.h"
#include "passes/plan/families/families.h"

enum {
    MOST_LANES = 16,
    MOST_COPIES = 8,
    CPU_ROWS = 4,
    USUAL_CORES = 4,
    LEAST_WEIGHT = 70, // in operations, of a kernel that is not light
    CELL_WEIGHT = 7,   // of each cell that lanes access together
    MANY_LOADS = 16,
    WORD_BYTES = 4,
    VECTOR_BYTES = 16,       // a cell this wide needs no lanes
    GPU_PRIVATE_BYTES = 320, // of merged arrays, before they leave the registers
    CPU_PRIVATE_BYTES = 512,
    MOST_OPERATIONS = 1 << 14, // in the merged code, which the driver must build
};

static const double DOUBT_OF_DOUBLING = 0.005; // a larger factor asks more of the sizes
static const double DOUBT_OF_GROUP = 0.15;
static const double DOUBT_OF_TILE = 0.02;     // lanes by rows make much code
static const double DOUBT_OF_CPU_ROWS = 0.1;  // likewise, and a wider border
static const double DOUBT_OF_SPARE = 0.05;    // groups that only start and stop
static const double DOUBT_OF_SIZES = 0.3;     // a drop-in whose launch is only guessed
static const double DOUBT_OF_CPU_SIZES = 0.6; // likewise; its rows may be too short to merge
static const double STARTING_SHARE = 0.8;     // of the time, beyond which a drop-in cannot gain

// ---- Which merges come into question ----

static bool keeps_groups(const Planning *planning, const Profile *profile) {
    return profile->observes_group || node_attribute(planning->kernel, "reqd_work_group_size");
}

static bool divides(const Planning *planning, const Profile *profile, int d, int64_t factor) {
    const int64_t step = planning->hint ? planning->hint->global_step[d] : 0;
    if (factor == 1)
        return true;
    if (!(profile->dimensions & (1U << d)))
        return false;
    // The launch leaves the group to the driver, so the host has no size to divide.
    if (profile->has_sizes && profile->observes_group && !profile->has_group)
        return false;
    // A drop-in handles any size.
    return !planning->may_divide ||
           (profile->global[d] % factor == 0 && step % factor == 0 &&
            !(keeps_groups(planning, profile) && profile->group.size[d] % factor));
}

// As in a matrix product.
static bool rows_share_operand(const Profile *profile) {
    FOR_EACH (stream, &profile->streams)
        if (stream->runs * stream->columns >= MANY_LOADS && stream_is_shared(stream, Y) &&
            !stream_is_shared(stream, X))
            return true;
    return false;
}

// That, or a stencil on narrow cells, which are costly to unpack.
static bool rows_share_loads(const Profile *profile) {
    FOR_EACH (stream, &profile->streams)
        if (stream->follows_row && stream->bytes < WORD_BYTES)
            return true;
    return rows_share_operand(profile);
}

static bool fits_vectors(const Profile *profile, int64_t lanes) {
    FOR_EACH (stream, &profile->streams)
        if (lanes > 1 && !stream_is_shared(stream, X) && stream->node->type &&
            lanes * type_width(stream->node->type) > MOST_LANES)
            return false;
    return true;
}

// Copies keep their variables in arrays too.
static bool fits_stack(const Profile *profile, const Merge *merge) {
    const int64_t live = merge_factor(merge) > merge->lanes ? profile->live_words * WORD_BYTES : 0;
    const int64_t bytes = live > profile->private_bytes ? live : profile->private_bytes;
    return merge_factor(merge) * bytes <= STACK_ITEM_BYTES;
}

// Images have no wide accesses, and a wave's pixels must stay together. Two rows halve the
// work-items without harm, unless they write an image and do nothing else to hide that.
static bool suits_images(const Profile *profile, const Merge *merge) {
    return merge_factor(merge) == 2 && merge->copies_y == 2 && !profile->private_bytes &&
           (profile->work.barriers > 0 || profile->work.image_writes == 0);
}

// Under the host's launch. On a GPU, starting the spare groups soon sets the time. On a CPU they
// cost little, but where another launch is played, each spare work-item costs as much as a light
// kernel's.
static bool repays_idle_items(const Planning *planning, const Profile *profile,
                              const Merge *merge) {
    if (planning->settings->target->kind == TARGET_GPU)
        return merge->lanes < MOST_LANES && !profile->private_bytes && !profile->has_divergent_loop;
    if (!planning->state->outcome.has_rule)
        return true;
    double weight = profile->work.arithmetic - profile->work.serial;
    FOR_EACH (stream, &profile->streams)
        if (stream_is_dense(stream, X))
            weight +=
                stream->runs * stream->columns * CELL_WEIGHT * (stream->bytes < WORD_BYTES ? 5 : 1);
    return weight >= LEAST_WEIGHT;
}

// Gathered lanes gain on some processors and lose on others, unless several rows use them.
static bool mostly_gathers(const Profile *profile) {
    double balance = 0;
    FOR_EACH (stream, &profile->streams)
        if (stream->runs > 1 && !stream_is_shared(stream, X))
            balance += stream->runs * stream->columns * (stream_is_dense(stream, X) ? -1 : 1);
    return balance > 0;
}

static bool is_possible(const Planning *planning, const Profile *profile, const Merge *merge) {
    const bool is_gpu = planning->settings->target->kind == TARGET_GPU;
    const int64_t factor = merge_factor(merge);
    if (factor == 1)
        return true;
    if (is_gpu && profile->work.image_reads + profile->work.image_writes > 0 &&
        !(planning->may_divide && suits_images(profile, merge)))
        return false;
    if (!is_gpu && merge->lanes > 1 && mostly_gathers(profile) &&
        (merge->copies_y == 1 || driver_vectorizes_loop(profile)))
        return false;
    // Copies would run a loop with bounds of their own one after another.
    if (is_gpu && (profile->spills_arrays || profile->has_own_bound ||
                   (profile->has_divergent_loop && merge->lanes == 1)))
        return false;
    // A group with few waves has nothing to do while they wait.
    const int64_t waves = group_items(&profile->group) / factor / planning->settings->target->wave;
    if (is_gpu && keeps_groups(planning, profile) && waves < (rows_share_loads(profile) ? 1 : 2))
        return false;
    if (!planning->may_divide && !repays_idle_items(planning, profile, merge))
        return false;
    if (!is_gpu && !keeps_groups(planning, profile) && !fits_stack(profile, merge))
        return false;
    const int64_t side_by_side = is_gpu ? factor : merge->lanes;
    return (planning->may_divide || !keeps_groups(planning, profile)) &&
           divides(planning, profile, X, merge->lanes * merge->copies_x) &&
           divides(planning, profile, Y, merge->copies_y) && fits_vectors(profile, merge->lanes) &&
           side_by_side * profile->private_bytes <=
               (is_gpu ? GPU_PRIVATE_BYTES : CPU_PRIVATE_BYTES) &&
           profile->size * (double)factor <= MOST_OPERATIONS * (is_gpu ? 1 : (double)merge->lanes);
}

// ---- Steps ----

static const char *describe(Context *cx, const Merge *merge) {
    Strings parts = {0};
    if (merge->serializes)
        return "one work-item for each group";
    if (merge->lanes > 1)
        VECTOR_PUSH(cx, &parts, string_count(cx, merge->lanes, "lane"));
    if (merge->copies_x > 1)
        VECTOR_PUSH(cx, &parts, string_count(cx, merge->copies_x, "column"));
    if (merge->copies_y > 1)
        VECTOR_PUSH(cx, &parts, string_count(cx, merge->copies_y, "row"));
    const char *merged = parts.count ? string_join(cx, &parts, " by ") : "the same work-items";
    return merge->packs ? string_format(cx, "%s with packed accesses", merged) : merged;
}

static void add_with_size(Planning *planning, Plan *plan, const char *pass, const int64_t *size) {
    static const char *const keys[] = {"x", "y", "z"};
    Step *step = plan_add(planning, plan, pass);
    for (int d = 0; d < GROUP_DIMENSIONS; d++)
        if (d == X || size[d] > 1)
            step_set(planning->cx, step, keys[d], size[d]);
}

static void add_steps(Planning *planning, const Profile *profile, const Merge *merge, Plan *plan) {
    Context *cx = planning->cx;
    // Loops over the group's size can then be unrolled.
    if (profile->work.barriers > 0 && profile->group.evidence == GROUP_HINTED &&
        profile->dimensions == ALONG_X && planning->settings->target->kind == TARGET_GPU) {
        add_with_size(planning, plan, "wgsize", profile->group.size);
        plan_add(planning, plan, "unroll");
    }
    if (merge->lanes > 1)
        step_set(cx, plan_add(planning, plan, "widen"), "width", merge->lanes);
    if (merge->serializes) {
        add_with_size(planning, plan, "serialize", profile->group.size);
        plan_add(planning, plan, "minmax"); // which may have been undone among the barriers
    } else if (merge->copies_x * merge->copies_y > 1) {
        Step *step = plan_add(planning, plan, "coarsen");
        step_set(cx, step, merge->copies_x > 1 ? "x" : "y", merge->copies_x * merge->copies_y);
        if (merge->copies_x > 1 || merge->is_strided)
            step_set(cx, step, "stride", !merge->is_strided);
    }
    if (merge->lanes > 1 && profile->takes_absolute &&
        planning->settings->target->kind == TARGET_CPU)
        step_set(cx, plan_add(planning, plan, "strength"), "abs", 1);
    if (merge->packs)
        plan_add(planning, plan, "pack");
}

// ---- Listing ----

static Demand demand_of(const Planning *planning, const Profile *profile, const Merge *merge) {
    return merge_demand(planning->settings->target, profile, merge, planning->may_divide);
}

// Copies gain too little on a CPU to make up for cores that are left without a group.
static bool starves_cores(const Planning *planning, const Merge *merge, const Demand *demand) {
    return planning->settings->target->kind == TARGET_CPU && merge->copies_x > 1 &&
           !merge->serializes && demand->groups < fmin(planning->host_groups, USUAL_CORES);
}

static double time_of(const Planning *planning, const Profile *profile, const Merge *merge) {
    const Demand demand = demand_of(planning, profile, merge);
    if (starves_cores(planning, merge, &demand))
        return INFINITY;
    return estimate_of(planning->settings->target, &demand).nanoseconds;
}

// Returns whether another size is clearly better than the host's.
static bool choose_group(const Planning *planning, const Profile *profile, Merge *merge) {
    static const int64_t sizes[][2] = {{256, 1}, {32, 8}, {16, 16}, {128, 1},
                                       {32, 4},  {32, 1}, {8, 1}};
    const int64_t factors[] = {merge->lanes * merge->copies_x, merge->copies_y};
    if (!planning->may_reshape || !profile->has_sizes || keeps_groups(planning, profile))
        return false;
    double best = time_of(planning, profile, merge) / (1 + DOUBT_OF_GROUP);
    Merge trial = *merge;
    bool is_better = false;
    for (size_t i = 0; i < LENGTH_OF(sizes); i++) {
        bool fits = true;
        for (int d = X; d <= Y; d++) {
            trial.group[d] = sizes[i][d];
            fits &= divides(planning, profile, d, factors[d] * sizes[i][d]);
        }
        trial.group[2] = 1;
        const double time = fits ? time_of(planning, profile, &trial) : best;
        if (time < best) {
            best = time;
            *merge = trial;
            is_better = true;
        }
    }
    return is_better;
}

static double doubt_on_gpu(const Profile *profile, const Merge *merge, const Demand *demand) {
    return DOUBT_OF_DOUBLING * log2((double)merge_factor(merge)) +
           DOUBT_OF_TILE * (merge->lanes > 1 && merge->copies_y > 1) +
           (DOUBT_OF_SPARE + DOUBT_OF_SIZES * !profile->has_sizes) * (demand->spare_between > 0);
}

static double doubt_on_cpu(const Planning *planning, const Profile *profile, const Merge *merge) {
    const bool guesses_rows =
        !planning->may_divide && !profile->has_sizes && profile->dimensions != ALONG_X;
    return DOUBT_OF_CPU_ROWS * (merge->copies_y > 1) + DOUBT_OF_CPU_SIZES * guesses_rows;
}

static void offer(Planning *planning, const Plan *base, Merge merge) {
    const Profile *profile = base->profile;
    if (!merge.serializes && !is_possible(planning, profile, &merge))
        return;
    if (keeps_groups(planning, profile) || merge.serializes) {
        merge.group[X] /= merge.lanes * merge.copies_x;
        merge.group[Y] /= merge.copies_y;
    }
    const bool regroups = choose_group(planning, profile, &merge);
    if (merge_factor(&merge) == 1 && !merge.packs && !regroups)
        return;
    Plan plan = plan_extend(planning, base, "%s%s%s", describe(planning->cx, &merge),
                            regroups ? " in groups of " : "",
                            regroups ? group_spell(planning->cx, merge.group) : "");
    add_steps(planning, profile, &merge, &plan);
    if (regroups)
        add_with_size(planning, &plan, "wgsize", merge.group);
    plan.demand = demand_of(planning, profile, &merge);
    if (starves_cores(planning, &merge, &plan.demand))
        return;
    plan.doubt += DOUBT_OF_GROUP * regroups;
    if (planning->settings->target->kind == TARGET_GPU)
        plan.doubt += doubt_on_gpu(profile, &merge, &plan.demand);
    else
        plan.doubt += doubt_on_cpu(planning, profile, &merge);
    plan_offer(planning, plan);
}

static bool has_scattered_stream(const Profile *profile) {
    FOR_EACH (stream, &profile->streams)
        if (stream_is_record(stream) ||
            (!stream_is_dense(stream, X) && !stream_is_shared(stream, X)))
            return true;
    return false;
}

// As in a median filter. The driver finds work that neighbouring copies share, but not lanes.
static bool copies_window(const Profile *profile) {
    FOR_EACH (stream, &profile->streams)
        if (stream_is_dense(stream, X) && stream->span > fabs(stream->step[X]))
            return profile->private_bytes && profile->work.barriers == 0;
    return false;
}

// Tiles that are much longer one way share little more than smaller ones.
static bool is_balanced(const Merge *merge) {
    return merge->lanes == 1 || merge->copies_y == 1 ||
           (merge->lanes < MOST_LANES && merge->copies_y <= merge->lanes * merge->lanes / 2);
}

static void offer_on_gpu(Planning *planning, const Plan *base) {
    const Profile *profile = base->profile;
    const bool meets = profile->work.barriers > 0;
    const bool may_pack = !meets && has_scattered_stream(profile);
    for (int64_t rows = 1; rows <= MOST_COPIES && !copies_window(profile); rows *= 2) {
        Merge merge = merge_none(profile);
        merge.copies_y = rows;
        for (merge.lanes = 1; merge.lanes <= MOST_LANES; merge.lanes *= 2) {
            merge.is_strided = meets && rows > 1 && merge.lanes == 1;
            if (is_balanced(&merge))
                offer(planning, base, merge);
        }
        merge.lanes = 1;
        merge.packs = true;
        if (may_pack && rows != 2)
            offer(planning, base, merge);
    }
    Merge merge = merge_none(profile);
    for (merge.copies_x = 2; merge.copies_x <= MOST_COPIES; merge.copies_x *= 2) {
        merge.is_strided = !copies_window(profile);
        // Strided copies must leave a row as wide as a wave.
        const bool is_wide =
            profile->group.size[X] >= merge.copies_x * planning->settings->target->wave;
        if (planning->may_divide &&
            (meets ? is_wide : !merge.is_strided || profile->dimensions == ALONG_X))
            offer(planning, base, merge);
    }
}

// Lanes add nothing to cells that are vectors already, unless they share the loads of a loop.
static bool has_only_vectors(const Profile *profile) {
    FOR_EACH (stream, &profile->streams)
        if (stream_is_shared(stream, X) ? stream->runs >= MANY_LOADS : stream->bytes < VECTOR_BYTES)
            return false;
    return profile->work.barriers == 0;
}

// As in a matrix times a vector. Lanes would gather, but the chains of several copies overlap.
static bool waits_for_own_sum(const Profile *profile) {
    FOR_EACH (loop, &profile->loops)
        if (loop->recurrence == RECURRENCE_FLOAT)
            return mostly_gathers(profile) && !profile->has_divergent_loop &&
                   profile->work.barriers == 0;
    return false;
}

// Rows a power of two apart share a set of the cache, and a loop that also stores fills it sooner.
static int64_t most_own_rows(const Profile *profile) {
    FOR_EACH (stream, &profile->streams)
        if (stream->stores && stream->loop && stream->trip_step != 0)
            return MOST_COPIES / 2;
    return MOST_COPIES;
}

// The passes decline that, for PoCL's sake, and two declines would end the search.
static bool leaves_one_column(const Profile *profile, const Merge *merge) {
    return profile->work.barriers > 0 && profile->group.size[X] == merge->lanes &&
           group_items(&profile->group) > merge_factor(merge);
}

// A few rows keep several streams of memory under way. More pay only where they share an operand.
static bool suits_cpu(const Profile *profile, const Merge *merge) {
    const bool takes_group =
        profile->work.barriers > 0 && merge_factor(merge) == group_items(&profile->group);
    if (merge->copies_y > MOST_COPIES && !takes_group)
        return false;
    return !has_only_vectors(profile) && !leaves_one_column(profile, merge) &&
           (merge->copies_y == 1 || rows_share_operand(profile) ||
            (merge->copies_y == CPU_ROWS && profile->work.barriers == 0 &&
             !profile->has_divergent_loop && !mostly_gathers(profile)));
}

static void offer_on_cpu(Planning *planning, const Plan *base) {
    const Profile *profile = base->profile;
    Merge merge = merge_none(profile);
    for (merge.copies_y = 1; merge.copies_y <= MOST_LANES; merge.copies_y *= 2)
        for (merge.lanes = 2; merge.lanes <= MOST_LANES; merge.lanes *= 2)
            if (suits_cpu(profile, &merge))
                offer(planning, base, merge);
    merge = merge_none(profile);
    for (merge.copies_x = 4; merge.copies_x <= most_own_rows(profile) && waits_for_own_sum(profile);
         merge.copies_x *= 2)
        offer(planning, base, merge);
    const int64_t *size = profile->group.size;
    if (planning->may_divide && profile->work.barriers > 0 && profile->has_group)
        offer(planning, base,
              (Merge){1, size[X], size[Y], .serializes = true, .packs = true,
                      .group = {size[X], size[Y], size[2]}});
}

// No drop-in is faster than its groups can start.
static bool is_held_up_by_launch(const Planning *planning, const Plan *base) {
    const double starting = planning->host_groups * planning->settings->target->machine->group_time;
    return !planning->may_divide && starting > STARTING_SHARE * base->estimate.nanoseconds;
}

void family_merge(Planning *planning, const Plan *base) {
    if (is_held_up_by_launch(planning, base))
        return;
    if (planning->settings->target->kind == TARGET_GPU)
        offer_on_gpu(planning, base);
    else if (planning->settings->target->kind == TARGET_CPU)
        offer_on_cpu(planning, base);
}
