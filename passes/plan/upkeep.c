// Each pass gets the advisor of its row. After each change, the new code is folded, products stay
// as fusable as they were, and the function stays one that drivers compile, and compile right.
#include "passes/plan/upkeep.h"

#include "passes/analysis/contraction.h"
#include "passes/analysis/effects.h"
#include "passes/analysis/loop_barriers.h"
#include "passes/analysis/poison.h"
#include "passes/analysis/sync_dependence.h"
#include "passes/analysis/unrolled.h"
#include "passes/plan/table.h"
#include "passes/rewrite/barrier_shape.h"
#include "passes/rewrite/fusion.h"
#include "passes/transform/fold/fold.h"

// PoCL takes a minute or more over a kernel with barriers that has more of either, or crashes.
enum { MAX_UNROLLED_SIZE = 300000, MAX_BARRIER_PATHS = 64 };

// A function as a step finds it. What is the author's is not held against the step.
typedef struct Inheritance {
    OpenBranches open_branches;
    double waiting_size, barrier_paths;
    Poisons poison;
    LoopBarriers loops;
    bool has_sync_dependence;
} Inheritance;

// Drivers build work-group functions and asynchronous copies on barriers.
static bool waits(const Node *function) {
    return effects_of(function) & EFFECTS_MEETING;
}

static double measure_waiting_size(const PassRun *run) {
    return waits(run->function) ? unrolled_size(run->cx, run->function) : 0;
}

static double count_barrier_paths(const PassRun *run) {
    return unrolled_barrier_paths(run->cx, run->function->children[FUNCTION_BODY]);
}

static bool has_sync_dependence(const PassRun *run) {
    return !run->settings->assume_no_pocl &&
           sync_dependence_crosses_barrier(run->cx, run->function);
}

static OpenBranches find_open_branches(const PassRun *run) {
    return run->settings->assume_no_pocl ? (OpenBranches){0}
                                         : barrier_tails_find(run->cx, run->function);
}

static LoopBarriers find_loop_barriers(const PassRun *run) {
    return run->settings->assume_no_pocl ? (LoopBarriers){0}
                                         : loop_barriers_find(run->cx, run->function);
}

static void *before_pass(PassRun *run) {
    const PassRow *row = row_find(run->step->pass->name);
    run->advisor = row ? row->advisor : NULL;
    Inheritance *inherited = NEW(run->cx, Inheritance);
    *inherited = (Inheritance){find_open_branches(run),  measure_waiting_size(run),
                               count_barrier_paths(run), poison_find(run->cx, run->function),
                               find_loop_barriers(run),  has_sync_dependence(run)};
    return inherited;
}

static const char *find_loop_obstacle(const PassRun *run, const LoopBarriers *before) {
    const LoopBarriers after = find_loop_barriers(run);
    if (after.loops < before->loops && after.needed_loops < before->needed_loops &&
        after.choices > 0)
        return REMARK_NEEDED_LOOP;
    // A merge repeats the choices that are there, and updates only its own arrays of copies.
    if (before->may_have_columns && after.may_have_columns &&
        after.choices_beside_updates > before->choices_beside_updates &&
        !(run->step->pass->flags & PASS_MERGES))
        return "a new test would choose between loops or barriers, and in a group that is 1 wide "
               "PoCL then runs a work-item twice; " REMARK_UNLESS_NO_POCL;
    return NULL;
}

static const char *find_driver_obstacle(const PassRun *run, const Inheritance *inherited) {
    // Any change may set that fault off, even one that adds no branch.
    if (run->settings->target->has_fragile_barriers &&
        loop_barriers_hosts(run->cx, run->function, EFFECTS_MEETING).count > 0)
        return REMARK_FRAGILE_BARRIERS;
    const char *obstacle = find_loop_obstacle(run, &inherited->loops);
    if (obstacle)
        return obstacle;
    if (!inherited->has_sync_dependence && has_sync_dependence(run))
        return "a value that depends on where a work-item leaves a loop or a test would live "
               "across a barrier, and PoCL may give one work-item's to all; " REMARK_UNLESS_NO_POCL;
    const double size = measure_waiting_size(run);
    if (size > MAX_UNROLLED_SIZE && size > inherited->waiting_size)
        return "once its loops are unrolled, the kernel would be so long that a driver may take "
               "minutes over it, or crash; choose smaller sizes";
    const double paths = count_barrier_paths(run);
    if (paths > MAX_BARRIER_PATHS && paths > inherited->barrier_paths)
        return "so many barriers that a group may skip would stand in a row that a driver may take "
               "minutes over the kernel";
    return poison_obstacle(run->cx, run->function, &inherited->poison);
}

static const char *after_change(PassRun *run, void *noted) {
    const Inheritance *inherited = noted;
    fold_tidy(run);
    if (contraction_find_rounded(run->cx, run->function, NULL, &(Assumptions){0}))
        return REMARK_ROUNDED_PRODUCT;
    fusion_keep(run->cx, run->function);
    const char *obstacle =
        run->settings->assume_no_pocl
            ? NULL
            : barrier_shape_close(run->cx, run->function, &inherited->open_branches);
    return obstacle ? obstacle : find_driver_obstacle(run, inherited);
}

const Upkeep upkeep_of_passes = {before_pass, after_change, contraction_mark};
