#include "passes/plan/estimate.h"

#include <math.h>

#include "passes/framework/machine.h"

enum {
    REGISTER_GRAIN = 8,  // in which they are handed out
    FREE_REGISTERS = 32, // up to which they do not limit occupancy
};

// Of the further registers that a kernel could take, the share that compilers mostly let it have.
static const double USUAL_SHARE = 0.29;

// Two resources that are equally busy take 2^(1/OVERLAP) times as long as one.
static const double OVERLAP = 3.6;
// How many instruction times lie between two instructions of one wave.
static const double DEPENDENT_ISSUE = 11;

static double handed_out(double registers) {
    return ceil(fmax(registers, 1) / REGISTER_GRAIN) * REGISTER_GRAIN;
}

int estimate_group_limit(const Target *target, double registers) {
    const Machine *machine = target->machine;
    int items = machine->largest_group;
    registers = handed_out(fmin(registers, machine->item_registers));
    while (machine->registers && items * registers > machine->registers)
        items /= 2;
    return items;
}

static double resident_groups(const Machine *machine, const Demand *demand, double slots) {
    if (!machine->resident_groups)
        return 1;
    double groups = fmin(machine->resident_groups, machine->resident_items / slots);
    const double excess = fmax(demand->registers - FREE_REGISTERS, 0);
    const double registers = fmin(FREE_REGISTERS + USUAL_SHARE * excess, machine->item_registers);
    groups = fmin(groups, machine->registers / (slots * registers));
    groups = fmin(groups, machine->local_bytes / fmax(demand->local_bytes, 1));
    return fmax(floor(groups), 1);
}

static Estimate combine(const double times[BOUND_COUNT]) {
    Estimate estimate = {0};
    for (Bound bound = 0; bound < BOUND_COUNT; bound++) {
        estimate.nanoseconds += pow(times[bound], OVERLAP);
        estimate.bound = times[bound] > times[estimate.bound] ? bound : estimate.bound;
    }
    estimate.nanoseconds = pow(estimate.nanoseconds, 1 / OVERLAP);
    return estimate;
}

Estimate estimate_of(const Target *target, const Demand *demand) {
    const Machine *machine = target->machine;
    const bool is_gpu = target->kind == TARGET_GPU;
    const double groups = fmax(demand->groups, 1);
    const double started = demand->host_groups > 0 ? fmin(groups, demand->host_groups) : groups;
    const double waves = ceil(demand->group_items / target->wave), slots = waves * target->wave;
    const double resident = fmin(started, machine->units * resident_groups(machine, demand, slots));
    const double waves_in_unit = groups * waves / fmin(machine->units, started);

    const double issue = demand->instructions * machine->instruction_time;
    const double waits = demand->barriers * machine->barrier_time;
    const double path = demand->round_trips * machine->latency + issue * DEPENDENT_ISSUE + waits;
    const double times[BOUND_COUNT] = {
        [BOUND_BANDWIDTH] = demand->memory_bytes * machine->byte_time,
        [BOUND_TRANSACTIONS] = waves_in_unit * demand->transactions * machine->transaction_time +
                               groups * waves * demand->partial_stores * machine->partial_time,
        [BOUND_INSTRUCTIONS] = waves_in_unit * (is_gpu ? issue : issue + waits),
        [BOUND_LATENCY] = is_gpu ? groups / resident * path : 0,
        [BOUND_GROUPS] = (started + demand->spare_between) * machine->group_time,
        [BOUND_ATOMICS] = demand->atomics * machine->atomic_time,
    };
    Estimate estimate = combine(times);
    const double spare_after = fmax(demand->host_groups - groups - demand->spare_between, 0);
    estimate.nanoseconds += machine->launch_time + spare_after * machine->group_time;
    estimate.occupancy = resident / machine->units * (is_gpu ? slots / machine->resident_items : 1);
    return estimate;
}

const char *bound_name(Bound bound) {
    static const char *const names[BOUND_COUNT] = {
        [BOUND_BANDWIDTH] = "memory bandwidth",  [BOUND_TRANSACTIONS] = "memory transactions",
        [BOUND_INSTRUCTIONS] = "instructions",   [BOUND_LATENCY] = "latency",
        [BOUND_GROUPS] = "starting work-groups", [BOUND_ATOMICS] = "atomics"};
    return names[bound];
}
