#include "passes/plan/plan.h"

#include <math.h>
#include <stdlib.h>

#include "passes/framework/machine.h"
#include "passes/framework/runner.h"
#include "passes/plan/families/merge.h"
#include "passes/plan/table.h"

static const double DOUBT_OF_LIMIT = 0.03;  // a host must then keep to it
static const double REGISTER_MARGIN = 1.15; // where no host is told of a limit

Plan plan_extend(Planning *planning, const Plan *base, const char *format, ...) {
    Context *cx = planning->cx;
    Plan plan = {
        .demand = base->demand,
        .doubt = base->steps.count ? base->doubt : planning->settings->target->machine->least_gain,
    };
    va_list arguments;
    va_start(arguments, format);
    plan.title = string_format_list(cx, format, arguments);
    va_end(arguments);
    if (base->title)
        plan.title = string_format(cx, "%s, then %s", base->title, plan.title);
    FOR_EACH (step, &base->steps)
        VECTOR_PUSH(cx, &plan.steps, *step);
    return plan;
}

Step *plan_add(Planning *planning, Plan *plan, const char *pass) {
    Step step = row_step(planning->cx, row_find(pass), planning->settings->target);
    step.function = planning->kernel->name->text;
    VECTOR_PUSH(planning->cx, &plan->steps, step);
    return &VECTOR_LAST(&plan->steps);
}

Demand plan_demand(const Planning *planning, const Profile *profile) {
    const Merge none = merge_none(profile);
    return merge_demand(planning->settings->target, profile, &none, planning->may_divide);
}

static bool has_step(const Plan *plan, const char *pass) {
    FOR_EACH (step, &plan->steps)
        if (strcmp(step->pass->name, pass) == 0)
            return true;
    return false;
}

static double registers_at_most(const Demand *demand) {
    return demand->registers + demand->further_registers;
}

// A drop-in must launch wherever the original does: in the launch file's group, which then becomes
// a stated limit, or else in the target's largest. A variant's rule can always state one.
static bool fits_registers(Planning *planning, Plan *plan) {
    const Target *target = planning->settings->target;
    const Demand *original = &planning->plans.items[0].demand;
    const bool may_state_limit = planning->hint || planning->may_divide;
    const int limit = estimate_group_limit(target, registers_at_most(&plan->demand) *
                                                       (may_state_limit ? 1 : REGISTER_MARGIN));
    if (limit < plan->demand.group_items)
        return false;
    // A merge that keeps the groups makes them smaller.
    const double shrinks = planning->plans.items[0].profile->observes_group
                               ? plan->demand.group_items / original->group_items
                               : 1;
    if (limit >= estimate_group_limit(target, registers_at_most(original)) * shrinks ||
        node_attribute(planning->kernel, "reqd_work_group_size") || has_step(plan, "wgsize") ||
        (planning->is_early && planning->may_reshape))
        return true;
    plan->doubt += DOUBT_OF_LIMIT;
    step_set(planning->cx, plan_add(planning, plan, "wgsize"), "most", limit);
    return may_state_limit;
}

void plan_offer(Planning *planning, Plan plan) {
    if (planning->is_early && !planning->may_reshape)
        plan.demand.host_groups = planning->host_groups;
    if (!plan.profile && !fits_registers(planning, &plan))
        return;
    plan.early_steps = planning->is_early ? plan.steps.count : 0;
    plan.estimate = estimate_of(planning->settings->target, &plan.demand);
    VECTOR_PUSH(planning->cx, &planning->plans, plan);
}

Planning plan_begin(FunctionState *state, const Settings *settings) {
    const Node *kernel = state->function;
    return (Planning){state->runner->cx,
                      settings,
                      state,
                      kernel,
                      settings_hint(settings, kernel->name->text),
                      .may_divide = settings->relaunch != RELAUNCH_NEVER,
                      .may_reshape = settings->relaunch == RELAUNCH_ADD};
}

static double cost_of(const Plan *plan) {
    return plan->estimate.nanoseconds * (1 + plan->doubt);
}

// Equal ones stay in the order in which they were offered.
static int compare_costs(const void *left, const void *right) {
    const Plan *a = *(const Plan *const *)left, *b = *(const Plan *const *)right;
    if (cost_of(a) != cost_of(b))
        return cost_of(a) < cost_of(b) ? -1 : 1;
    return (a > b) - (a < b);
}

Plans plan_rank(Context *cx, const Plans *plans) {
    const Plan **order = NEW_ARRAY(cx, const Plan *, plans->count);
    for (size_t i = 0; i < plans->count; i++)
        order[i] = &plans->items[i];
    qsort(order, plans->count, sizeof *order, compare_costs);
    Plans ranked = {0};
    for (size_t i = 0; i < plans->count; i++)
        VECTOR_PUSH(cx, &ranked, *order[i]);
    return ranked;
}

Plans plan_list(Planning *planning, const Profile *profile, bool is_early) {
    Plan original = {.profile = profile, .demand = plan_demand(planning, profile)};
    original.estimate = estimate_of(planning->settings->target, &original.demand);
    planning->plans = (Plans){0};
    VECTOR_PUSH(planning->cx, &planning->plans, original);
    planning->is_early = is_early;
    planning->host_groups = ceil(profile_items(profile) / (double)group_items(&profile->group));
    for (size_t index = 0; row_at(index) && !profile->is_too_large; index++) {
        const PassRow *row = row_at(index);
        if (!row->family || is_early != ((row->phases & PHASE_RESHAPE) != 0))
            continue;
        for (size_t i = 0, count = planning->plans.count; i < count; i++) {
            const Plan base = planning->plans.items[i];
            if (base.profile)
                row->family(planning, &base);
        }
    }
    return plan_rank(planning->cx, &planning->plans);
}
