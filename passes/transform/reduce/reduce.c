// reduce: parallel reduction, and privatization of atomic updates.
//
//     if (get_global_id(0) == 0) {           each work-item of the group sums every 256th trip;
//         for (int i = 0; i < n; i++)   =>   the group adds the parts in a tree;
//             sum += a[i];                   one work-item goes on with the total
//
//     atomic_inc(&bins[data[i]]);       =>   a group counts many work-items in local memory,
//                                            and adds each count to its bin once
//
// It is legal where
//   - the operation is associative and commutative: on integers, or under --assume regroup;
//   - nothing looks at a partial result: the accumulator, the atomic's result and its cells are
//     used for nothing else. Where buffers may overlap, that is tested once for the launch;
//   - the work-items do not wait for one another, and cannot tell their groups.
//
// Parts of signed sums are unsigned, since they may overflow where the whole does not. A part that
// is still the identity is not stored, so no cell is touched that the original left alone.
#include "passes/transform/reduce/reduce.h"

enum { IN_VARIABLES = 1, IN_GROUPS }; // where atomics may gather

static void run_reduce(PassRun *run) {
    const int64_t atomics = step_integer(run->step, "atomics");
    const bool is_gathered = atomics == IN_GROUPS && gather_in_groups(run);
    if (!is_gathered && step_integer(run->step, "loops"))
        share_loops(run);
    if (atomics >= IN_VARIABLES)
        gather_in_registers(run);
}

const Pass pass_reduce = {
    .name = "reduce",
    .summary = "lets a group share a reduction, and gathers atomic updates",
    .run = run_reduce,
    .flags = PASS_KERNELS_ONLY,
    .keys = {{"loops", "0 shares no loop among a group", KEY_INTEGER, 0, 1, 1},
             {"atomics", "0 gathers none, 1 only within loops, 2 in groups too", KEY_INTEGER, 0,
              IN_GROUPS, IN_GROUPS},
             {"items", "the work-items in a group; by default, the launch file's or 256",
              KEY_INTEGER, 1, 1024, 0},
             {"each", "how many old work-items each new one plays when atomics are gathered",
              KEY_POWER_OF_TWO, 1, 1 << 16, 0},
             {"run", "how many of those are neighbours", KEY_POWER_OF_TWO, 1, 16, 0},
             {"bins", "the most cells of one buffer that a group gathers", KEY_INTEGER, 1, 1 << 14,
              4096}},
};
