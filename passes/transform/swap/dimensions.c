// Exchanges dimension 0 of a kernel's launch with the one along which its accesses are contiguous.
#include <string.h>

#include "passes/analysis/effects.h"
#include "passes/analysis/local.h"
#include "passes/analysis/schedule.h"
#include "passes/transform/inline/queries.h"
#include "passes/transform/swap/swap.h"

static const char AXES[] = "xyz";

// ---- Find ----

static int64_t cost_along(PassRun *run, int dimension) {
    return swap_cost(run, run->function, atom_query(QUERY_GLOBAL_ID, dimension));
}

// A host whose groups are one item wide has made another dimension the fastest already.
static int fastest_dimension(const PassRun *run) {
    int dimension = 0;
    while (run->hint && dimension + 1 < GROUP_DIMENSIONS && run->hint->local[dimension] == 1)
        dimension++;
    return run->hint && run->hint->local[dimension] > 1 ? dimension : 0;
}

// The dimension to exchange with x, or 0 once it has declined.
static int choose_dimension(PassRun *run, Dimensions used) {
    const char *axis = step_text(run->step, "axis");
    if (axis) {
        const int given = (int)strcspn(AXES, axis);
        if (strlen(axis) != 1 || given == GROUP_DIMENSIONS)
            return pass_declined(run, run->function, "'axis' must be x, y or z, not '%s'", axis);
        if (!(used & (1U << given)))
            return pass_declined(run, run->function, "it never uses its id along %s", axis);
        return given;
    }
    int best = 0;
    for (int d = 1; d < GROUP_DIMENSIONS; d++)
        if ((used & (1U << d)) && cost_along(run, d) < cost_along(run, best))
            best = d;
    if (best == 0)
        return pass_declined(run, run->function,
                             "neighbouring work-items along x already access memory more closely "
                             "than along any other dimension");
    if (fastest_dimension(run) == best)
        return pass_declined(
            run, run->function,
            "the launch file's groups run along %c, so their accesses are consecutive already",
            AXES[best]);
    return best;
}

// ---- Check ----

static bool check_independent(PassRun *run) {
    const ScheduleReliance reliance = schedule_find_reliance(run->cx, run->function);
    if (reliance.reason)
        return pass_declined(run, reliance.at, "%s", reliance.reason);
    const Effects effects = effects_of(run->function);
    const Effects shared = effects & (EFFECT_BARRIER | EFFECT_COLLECTIVE | EFFECT_UNKNOWN);
    if (shared)
        return pass_declined(run, run->function,
                             "its work-items may depend on their neighbours, through %s",
                             effects_describe(shared));
    if (local_is_absent(run->cx, run->function) && !pass_require_spaces(run))
        return false;
    if (effects & EFFECTS_OBSERVING_GROUP)
        return pass_declined(run, run->function,
                             "it asks about its work-group, or uses local memory");
    return true;
}

// ---- Rewrite ----

// The offsets stay where they are, so each id takes along its own.
static void exchange_queries(PassRun *run, int dimension) {
    Context *cx = run->cx;
    Answers answers = {0};
    const int pair[] = {0, dimension};
    for (int i = 0; i < 2; i++) {
        answers.position[pair[i]] = queries_position(cx, pair[1 - i]);
        answers.to[QUERY_GLOBAL_SIZE][pair[i]] =
            query_build(cx, (Query){QUERY_GLOBAL_SIZE, pair[1 - i]});
    }
    queries_answer(cx, run->function->children[FUNCTION_BODY], &answers);
}

static bool rewrite(PassRun *run, Dimensions used) {
    if (!queries_expose(run))
        return false;
    queries_restore_global_ids(run);
    const int dimension = check_independent(run) ? choose_dimension(run, used) : 0;
    if (dimension == 0 || !pass_require_reshape(run, run->function, "exchanging dimensions"))
        return false;
    exchange_queries(run, dimension);
    pass_launch_swapped(run, dimension);
    pass_applied(run, run->function,
                 "dimensions x and %c are exchanged, so that neighbouring work-items access "
                 "neighbouring memory",
                 AXES[dimension]);
    return true;
}

void swap_dimensions(PassRun *run) {
    const char *axis = step_text(run->step, "axis");
    if (!symbol_is_entry_point(run->function->symbol) || run->step->line ||
        (axis && strcmp(axis, "x") == 0))
        return;
    const Dimensions used = group_id_dimensions(run->cx, run->function);
    if ((!axis && used <= 1) || !pass_selects(run, run->function))
        return;
    const EditMark mark = edit_mark(run->cx);
    if (!rewrite(run, used)) {
        edit_undo(run->cx, mark);
        pass_refresh(run);
    }
}
