// What the rows of the table of passes name: the families of plans, and when groundwork is wanted.
#ifndef CLOPT_PASSES_PLAN_FAMILIES_FAMILIES_H
#define CLOPT_PASSES_PLAN_FAMILIES_FAMILIES_H

#include "passes/plan/plan.h"

Family family_swap;
Family family_spread, family_tile;
Family family_reduce;
Family family_merge; // widen, coarsen, serialize, pack and the group's size
Family family_stage;

bool groundwork_unrolls(const Planning *planning, const Profile *profile);
bool groundwork_peels_border(const Planning *planning, const Profile *profile);

#endif
