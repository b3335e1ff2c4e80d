// A plan is a few steps that change how a kernel's work is shared out, and what the result is
// expected to take. Plans come in families, one for each such pass. The families go in the order of
// the table of passes, and each may extend every plan so far that is still open.
#ifndef CLOPT_PASSES_PLAN_PLAN_H
#define CLOPT_PASSES_PLAN_PLAN_H

#include "passes/framework/step.h"
#include "passes/plan/estimate.h"
#include "passes/plan/profile.h"

typedef struct Plan {
    Steps steps;
    const char *title; // "4 lanes by 8 rows"; NULL for the kernel as it is
    // The kernel after the steps, if other families may go on from there; else NULL.
    const Profile *profile;
    Demand demand;
    double doubt; // the share by which it must beat a plan without any

    // The planner sets these.
    Estimate estimate;
    size_t early_steps; // how many of the steps come before the groundwork
} Plan;

typedef VECTOR(Plan) Plans;

typedef struct Planning {
    Context *cx;
    const Settings *settings;
    struct FunctionState *state; // for a family that asks its pass, in a trial
    const Node *kernel;
    const LaunchHint *hint; // or NULL
    bool may_divide;        // the host's launch may be divided, as by a merge
    bool may_reshape;       // it may be replaced; else a plan's launch is played under it
    double host_groups;
    bool is_early; // the plans come before the groundwork
    Plans plans;   // the kernel as it is comes first
} Planning;

// Offers the plans that extend `base`, which is open.
typedef void Family(Planning *planning, const Plan *base);

// A copy of `base` to add steps to. It is closed until it is given a profile.
Plan plan_extend(Planning *planning, const Plan *base, const char *format, ...) PRINTF_LIKE(3);
// Adds a step with the keys that its row in the table has. Set others with step_set(). The pointer
// holds until the next step is added.
Step *plan_add(Planning *planning, Plan *plan, const char *pass);
// Estimates the plan from its demand and lists it, unless it could not be launched.
void plan_offer(Planning *planning, Plan plan);

// What a kernel with this profile asks as it stands.
Demand plan_demand(const Planning *planning, const Profile *profile);

Planning plan_begin(struct FunctionState *state, const Settings *settings);
// Lists the plans for a kernel with this profile, the best first. They are those that come before
// the groundwork, or those that follow it.
Plans plan_list(Planning *planning, const Profile *profile, bool is_early);
Plans plan_rank(Context *cx, const Plans *plans);

#endif
