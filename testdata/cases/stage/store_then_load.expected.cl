// The buffers may be one, so the first store must stay ahead of the load and of the last store.
// Rewritten by clopt: serialize. Launch k with the global size divided by (16, 1, 1) and a local
// size of (1, 1, 1), whatever it was; the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void k(__global int *first, __global const int *second, __global int *third) {
    int i = get_global_id(0) * 16 - get_global_offset(0) * 15;
    for (int item_x = 0; item_x < 16; item_x++) {
        first[i + item_x] = i + item_x;
        third[i + item_x] = second[i + item_x] + 7;
    }
}
