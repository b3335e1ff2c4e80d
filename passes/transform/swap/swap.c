// swap: loop interchange, where the dimensions of the launch count as a kernel's outer loops. What
// varies fastest should follow memory.
//
//     int row = get_global_id(0);          int row = the id along y;
//     int col = get_global_id(1);          int col = the id along x;
//     a[row * n + col] += 1;               a[row * n + col] += 1;
//
//     for (int j = 0; j < n; j++)          for (int i = 0; i < m; i++)
//         for (int i = 0; i < m; i++)          for (int j = 0; j < n; j++)
//             y[j] += a[i * n + j];                y[j] += a[i * n + j];
//
// Work-items that cannot tell their group may take any permutation of the ids (dimensions.c). Two
// perfectly nested loops may change places if their ranges are rectangular, and all dependences
// lie along one of the two, so that every sum keeps its order (loops.c).
#include "passes/transform/swap/swap.h"

static void run_swap(PassRun *run) {
    swap_dimensions(run);
    if (step_integer(run->step, "loops"))
        swap_loops(run);
}

const Pass pass_swap = {
    .name = "swap",
    .summary = "exchanges dimensions or loops, so that the fastest one follows memory",
    .run = run_swap,
    .keys = {{"axis",
              "the dimension that becomes x: x, y or z; by default, the one that follows memory",
              .kind = KEY_TEXT},
             {"loops", "0 leaves the loops alone", KEY_INTEGER, 0, 1, 1}},
};
