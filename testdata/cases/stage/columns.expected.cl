// Strided copies, in and out, with one buffer; a gap between stores must stay untouched.
// Rewritten by clopt: serialize, stage. Launch k with the global size divided by (16, 1, 1) and a
// local size of (1, 1, 1), whatever it was; the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void k(__global const short *in, __global short *out, int pitch) {
    __local short out_block[6];
    __local short in_block[6];
    __local short in_block2[6];
    int i = get_global_id(0) * 16 - get_global_offset(0) * 15;
    if (pitch >= 1) {
        event_t fetched;
        event_t stored;
        for (int block_start = 0; block_start < 16; block_start += 6) {
            int block_count = min(6, 16 - block_start);
            fetched = async_work_group_strided_copy(in_block,
                                                    in + ((size_t)i + block_start) * pitch,
                                                    block_count, pitch, 0);
            fetched = async_work_group_strided_copy(in_block2,
                                                    in + (((size_t)i + block_start) * pitch + 1),
                                                    block_count, pitch, fetched);
            wait_group_events(1, &fetched);
            for (int item_x = block_start; item_x < block_start + block_count; item_x++)
                out_block[item_x - block_start] =
                        in_block[item_x - block_start] - in_block2[item_x - block_start];
            mem_fence(CLK_LOCAL_MEM_FENCE);
            wait_group_events(0, &fetched);
            stored = async_work_group_strided_copy(out + (2 * (size_t)i + 2 * (size_t)block_start),
                                                   out_block, block_count, 2, 0);
            wait_group_events(1, &stored);
        }
    } else {
        for (int item_x = 0; item_x < 16; item_x++)
            out[2 * (i + item_x)] = in[(i + item_x) * pitch] - in[(i + item_x) * pitch + 1];
    }
}
