// A DSP runs one work-item for each group, and reaches global memory well only through copies.
#include "passes/plan/families/families.h"

// Of the time, by each of the two steps. No DSP was timed, so this only puts the plans in order.
static const double SHARE_LEFT = 0.5;

void family_stage(Planning *planning, const Plan *base) {
    if (planning->settings->target->kind != TARGET_DSP)
        return;
    Plan serial = plan_extend(planning, base, "one work-item for each group");
    plan_add(planning, &serial, "serialize");
    serial.doubt = 0;
    serial.demand.barriers = 0;
    serial.demand.instructions *= SHARE_LEFT;
    serial.demand.memory_bytes *= SHARE_LEFT;
    plan_offer(planning, serial);

    Plan staged = plan_extend(planning, &serial, "staged copies");
    plan_add(planning, &staged, "stage");
    staged.demand.instructions *= SHARE_LEFT;
    staged.demand.memory_bytes *= SHARE_LEFT;
    plan_offer(planning, staged);
}
