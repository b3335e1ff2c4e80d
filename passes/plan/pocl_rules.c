// docs/promises.md lists the faults.
#include "passes/plan/pocl_rules.h"

#include "passes/analysis/effects.h"
#include "passes/analysis/group.h"
#include "passes/analysis/pocl/bare_barrier.h"
#include "passes/analysis/pocl/cases.h"
#include "passes/analysis/pocl/dead_end.h"
#include "passes/analysis/pocl/loop_barriers.h"
#include "passes/analysis/pocl/regular.h"
#include "passes/analysis/pocl/sync_dependence.h"
#include "passes/rewrite/barrier_shape.h"
#include "passes/rewrite/spacer.h"

#define REMARK_IRREGULAR                                                                           \
    "PoCL may get any change wrong among its barriers and local memory; " REMARK_UNLESS_NO_POCL

// PoCL passes it to every build.
static const char POCL_MACRO[] = "POCL_DEVICE_ADDRESS_BITS";

struct PoclSurvey {
    OpenBranches open_branches;
    LoopBarriers loops;
    bool has_sync_dependence;
};

static bool runs_among_barriers(const PassRun *run) {
    return loop_barriers_hosts(run->cx, run->function, EFFECTS_MEETING).count > 0;
}

const PoclSurvey *pocl_rules_survey(const PassRun *run) {
    if (run->settings->assume_no_pocl)
        return NULL;
    PoclSurvey *survey = NEW(run->cx, PoclSurvey);
    *survey = (PoclSurvey){barrier_tails_find(run->cx, run->function),
                           loop_barriers_find(run->cx, run->function),
                           sync_dependence_crosses_barrier(run->cx, run->function)};
    return survey;
}

static const char *find_loop_obstacle(const PassRun *run, const LoopBarriers *before) {
    const LoopBarriers after = loop_barriers_find(run->cx, run->function);
    if (after.loops < before->loops && map_count(&after.needed) < map_count(&before->needed) &&
        after.choices > 0)
        return REMARK_NEEDED_LOOP;
    if (after.loops < before->loops && regular_has_oddity(run->cx, run->function))
        return "PoCL may get a switch or a pointer to a private variable wrong once a loop among "
               "barriers has gone; " REMARK_UNLESS_NO_POCL;
    const Outcome *outcome = &run->state->outcome;
    if (outcome->has_rule && !outcome->reshaping.is_begun &&
        launch_rule_excludes_columns(&outcome->rule))
        return NULL;
    // A merge repeats the choices that are there, and updates only its own arrays of copies.
    if (before->may_have_columns && after.may_have_columns &&
        after.choices_beside_updates > before->choices_beside_updates &&
        !(run->step->pass->flags & PASS_MERGES))
        return "a new test would choose between loops or barriers, and in a group that is 1 wide "
               "PoCL then runs a work-item twice; " REMARK_UNLESS_NO_POCL;
    return NULL;
}

static bool needs_no_mending(Context *cx, const Node *function) {
    const BareBarriers bare = bare_barrier_find(cx, function);
    return bare.written.count + bare.implicit.count + barrier_tails_find(cx, function).count == 0;
}

static bool declares_local_memory(const Node *function) {
    FOR_EACH_NODE (node, function)
        if (node->kind == NODE_VARIABLE && node->symbol && node->symbol->type->space == SPACE_LOCAL)
            return true;
    return false;
}

// The other rules know only the shapes that were seen to fail, and the author's barriers may work
// by luck in one more. So among those a preset keeps the author's branches, unless it merges a
// regular kernel: no other step gains enough. It adds barriers only where the nesting is regular.
static const char *find_irregularity(PassRun *run) {
    const Nodes hosts = loop_barriers_hosts(run->cx, run->function, EFFECTS_MEETING);
    // A later withdrawal of the change could leave the caller irregular.
    FOR_EACH (host, &hosts)
        if (*host != run->function)
            return "it runs among the barriers of a caller, which PoCL may get wrong after any "
                   "change; " REMARK_UNLESS_NO_POCL;
    const bool keeps_branches = run->step->pass->flags & PASS_KEEPS_BRANCHES;
    if (hosts.count == 0)
        return !keeps_branches && run->state->oddity == ODDITY_BESIDE_LOCALS &&
                       declares_local_memory(run->function)
                   ? REMARK_IRREGULAR
                   : NULL;
    if (!(effects_of(run->state->pristine) & EFFECTS_MEETING))
        return run->state->oddity != ODDITY_NONE
                   ? "barriers would join jumps, odd loops or many tests, and among "
                     "these PoCL may go wrong; " REMARK_UNLESS_NO_POCL
                   : NULL;
    if (keeps_branches && needs_no_mending(run->cx, run->function))
        return NULL;
    run->state->outcome.awaits_rule = run->settings->relaunch != RELAUNCH_NEVER &&
                                      run->state->oddity == ODDITY_NONE &&
                                      regular_among_barriers(run->cx, run->function);
    return run->state->outcome.awaits_rule ? NULL : REMARK_IRREGULAR;
}

const char *pocl_rules_check(PassRun *run, const PoclSurvey *before) {
    if (!before)
        return NULL;
    const char *obstacle = barrier_shape_close(run->cx, run->function, &before->open_branches);
    if (obstacle)
        return obstacle;
    // Any change may set that fault off, even one that adds no branch.
    if (run->settings->target->has_fragile_barriers && runs_among_barriers(run))
        return REMARK_FRAGILE_BARRIERS;
    obstacle = step_takes_extra_care(run->step) ? find_irregularity(run) : NULL;
    if (obstacle)
        return obstacle;
    obstacle = find_loop_obstacle(run, &before->loops);
    if (obstacle)
        return obstacle;
    if (!before->has_sync_dependence && sync_dependence_crosses_barrier(run->cx, run->function))
        return "a value that depends on where a work-item leaves a loop or a test would live "
               "across a barrier, and PoCL may give one work-item's to all; " REMARK_UNLESS_NO_POCL;
    return NULL;
}

// Asked of the author's code, since passes write many tests of their own.
static Oddity find_oddity(Context *cx, const Node *kernel) {
    if (regular_has_oddity(cx, kernel) || cases_may_form_switch(cx, kernel) ||
        (!(effects_of(kernel) & EFFECTS_MEETING) && !regular_nesting(cx, kernel)))
        return ODDITY_BESIDE_LOCALS;
    return dead_end_may_exist(cx, kernel) ? ODDITY_AMONG_BARRIERS : ODDITY_NONE;
}

void pocl_rules_prepare(Runner *runner, Treatments *treatments) {
    static const Workaround *const workarounds[] = {&workaround_tangle, &workaround_column,
                                                    &workaround_seal};
    if (runner->settings->assume_no_pocl)
        return;
    FOR_EACH (state, &runner->functions)
        state->oddity = state->function->symbol->is_kernel
                            ? find_oddity(runner->cx, state->function)
                            : ODDITY_NONE;
    for (size_t i = 0; i < LENGTH_OF(workarounds); i++)
        VECTOR_PUSH(runner->cx, treatments, workaround_prepare(runner, workarounds[i]));
}

void pocl_rules_review(FunctionState *state) {
    const Outcome *outcome = &state->outcome;
    if (!outcome->awaits_rule || state->obstacle ||
        !(effects_of(state->function) & EFFECTS_MEETING))
        return;
    if (!outcome->has_rule || (group_may_be_column(state->runner->cx, state->function) &&
                               !launch_rule_excludes_columns(&outcome->rule)))
        runner_withdraw(state, REMARK_IRREGULAR);
}

// A kernel that has lost its barriers may come back with them, beside its variant.
static bool may_serve_original(const FunctionState *helper) {
    FOR_EACH (state, &helper->runner->functions)
        if (state != helper && state->outcome.has_rule &&
            (effects_of(state->pristine) & EFFECTS_MEETING))
            return helper->function->symbol->is_called;
    return false;
}

void pocl_rules_finish(PassRun *run) {
    const FunctionState *state = run->state;
    if (!run->settings->assume_no_pocl)
        spacer_insert(run);
    else if (!state->obstacle && (runs_among_barriers(run) || may_serve_original(state)))
        pins_forbid(state->runner->pins, run->function, POCL_MACRO,
                    "the rules for PoCL (--assume no-pocl)");
}
