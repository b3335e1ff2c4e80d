// With a barrier, one block may need what a later one computes.
// Rewritten by clopt: serialize. Launch k with the global size divided by (16, 1, 1) and a local
// size of (1, 1, 1) in place of (16, 1, 1); the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void k(__global int *data) {
    int i = get_global_id(0) * 16 - get_global_offset(0) * 15;
    int v[16];
    for (int item_x = 0; item_x < 16; item_x++)
        v[item_x] = data[(i + item_x) ^ 15];
    for (int item_x = 0; item_x < 16; item_x++)
        data[i + item_x] = v[item_x];
}
