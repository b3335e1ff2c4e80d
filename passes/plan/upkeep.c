// Each pass gets the advisor of its row. After each change, the new code is folded, products stay
// as fusable as they were, and barriers are left where PoCL compiles them right.
#include "passes/plan/upkeep.h"

#include "passes/analysis/contraction.h"
#include "passes/plan/table.h"
#include "passes/rewrite/barrier_shape.h"
#include "passes/rewrite/fusion.h"
#include "passes/transform/fold/fold.h"

static void *before_pass(PassRun *run) {
    const PassRow *row = row_find(run->step->pass->name);
    run->advisor = row ? row->advisor : NULL;
    OpenBranches *inherited = NEW(run->cx, OpenBranches);
    *inherited = barrier_tails_find(run->cx, run->function);
    return inherited;
}

static const char *after_change(PassRun *run, void *inherited) {
    fold_tidy(run);
    if (contraction_find_rounded(run->cx, run->function, NULL, &(Assumptions){0}))
        return REMARK_ROUNDED_PRODUCT;
    fusion_keep(run->cx, run->function);
    return barrier_shape_close(run->cx, run->function, inherited);
}

const Upkeep upkeep_of_passes = {before_pass, after_change, contraction_mark};
