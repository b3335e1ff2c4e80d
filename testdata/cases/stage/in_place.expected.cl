// One buffer is both read and written, by vectors.
// Rewritten by clopt: widen, serialize, stage. Launch k with the global size divided by (32, 1, 1)
// and a local size of (1, 1, 1), whatever it was; the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void k(__global int *data, __global const int *other) {
    __local int data_block[2][12];
    __local int data_block2[2][12];
    __local int other_block[2][12];
    int i = get_global_id(0) * 32 - get_global_offset(0) * 31;
    event_t fetched;
    event_t stored;
    fetched = async_work_group_copy(data_block2[0], data + i, 12, 0);
    fetched = async_work_group_copy(other_block[0], other + i, 12, fetched);
    for (int block_start = 0; block_start < 16; block_start += 6) {
        int block_count = min(6, 16 - block_start);
        int side = block_start / 6 % 2;
        wait_group_events(1, &fetched);
        if (block_start + 6 < 16) {
            int next_count = min(6, 10 - block_start);
            fetched = async_work_group_copy(data_block2[1 - side],
                                            data + ((size_t)i + 2 * (size_t)block_start + 12),
                                            2 * next_count, 0);
            fetched = async_work_group_copy(other_block[1 - side],
                                            other + ((size_t)i + 2 * (size_t)block_start + 12),
                                            2 * next_count, fetched);
        }
        for (int item_x = block_start; item_x < block_start + block_count; item_x++)
            vstore2(vload2(0, &data_block2[side][2 * item_x - 2 * block_start]) +
                    vload2(0, &other_block[side][2 * item_x - 2 * block_start]) * 3,
                    0, &data_block[side][2 * item_x - 2 * block_start]);
        mem_fence(CLK_LOCAL_MEM_FENCE);
        if (block_start > 0)
            wait_group_events(1, &stored);
        stored = async_work_group_copy(data + ((size_t)i + 2 * (size_t)block_start),
                                       data_block[side], 2 * block_count, 0);
    }
    wait_group_events(1, &stored);
}
