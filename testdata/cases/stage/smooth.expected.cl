// Rewritten by clopt: serialize, stage. Launch k with the global size divided by (256, 1, 1) and a
// local size of (1, 1, 1), whatever it was; the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void k(__global const float *in, __global float *out) {
    __local float out_block[2][64];
    __local float in_block[2][65];
    int i = get_global_id(0) * 256 - get_global_offset(0) * 255;
    event_t fetched;
    event_t stored;
    fetched = async_work_group_copy(in_block[0], in + i, 65, 0);
    for (int block_start = 0; block_start < 256; block_start += 64) {
        int side = block_start / 64 % 2;
        wait_group_events(1, &fetched);
        if (block_start + 64 < 256)
            fetched = async_work_group_copy(in_block[1 - side], in + ((size_t)i + block_start + 64),
                                            65, 0);
        for (int item_x = block_start; item_x < block_start + 64; item_x++)
            out_block[side][item_x - block_start] =
                    in_block[side][item_x - block_start] + in_block[side][item_x - block_start + 1];
        mem_fence(CLK_LOCAL_MEM_FENCE);
        if (block_start > 0)
            wait_group_events(1, &stored);
        stored = async_work_group_copy(out + ((size_t)i + block_start), out_block[side], 64, 0);
    }
    wait_group_events(1, &stored);
}
