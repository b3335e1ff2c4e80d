// The buffers may be one, so the first store stays ahead of the load and of the last store.
// Launch k with the global size divided by (16, 1, 1) and a local size of (1, 1, 1) in place of
// (16, 1, 1); the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(1, 1,
        1))) void k(__global int *first, __global const int *second, __global int *third) {
    __local int third_block[2][8];
    int i = get_global_id(0) * 16 - get_global_offset(0) * 15;
    event_t stored;
    for (int block_start = 0; block_start < 16; block_start += 8) {
        int side = block_start / 8 % 2;
        for (int item_x = block_start; item_x < block_start + 8; item_x++) {
            first[i + item_x] = i + item_x;
            third_block[side][item_x - block_start] = second[i + item_x] + 7;
        }
        if (block_start > 0)
            wait_group_events(1, &stored);
        stored = async_work_group_copy(third + (i + block_start), third_block[side], 8, 0);
    }
    wait_group_events(1, &stored);
}
