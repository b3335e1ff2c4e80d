// delta is -3, passed as a uint.
// Rewritten by clopt: serialize, stage. Launch k with the global size divided by (16, 1, 1) and a
// local size of (1, 1, 1), whatever it was; the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void k(__global const int *in, __global int *out, uint delta) {
    __local int out_block[2][8];
    __local int in_block[2][8];
    const size_t first_x = get_global_id(0) * 16 - get_global_offset(0) * 15;
    uint i = first_x + 8;
    __global const int *p = in + 64;
    if (i <= 4294967280L && (long)i + (long)delta <= 4294967280L) {
        event_t fetched;
        event_t stored;
        fetched = async_work_group_copy(in_block[0], in + ((size_t)i + (size_t)delta + 64), 8, 0);
        for (int block_start = 0; block_start < 16; block_start += 8) {
            int side = block_start / 8 % 2;
            wait_group_events(1, &fetched);
            if (block_start + 8 < 16)
                fetched = async_work_group_copy(in_block[1 - side],
                                                in + ((size_t)i + (size_t)delta + block_start + 72),
                                                8, 0);
            for (int item_x = block_start; item_x < block_start + 8; item_x++)
                out_block[side][item_x - block_start] = in_block[side][item_x - block_start];
            mem_fence(CLK_LOCAL_MEM_FENCE);
            if (block_start > 0)
                wait_group_events(1, &stored);
            stored = async_work_group_copy(out + ((size_t)i + block_start), out_block[side], 8, 0);
        }
        wait_group_events(1, &stored);
    } else {
        for (int item_x = 0; item_x < 16; item_x++)
            out[i + item_x] = p[i + item_x + delta];
    }
}
