// A place in a buffer cannot be written with a name that is hidden where the access stands.
// Rewritten by clopt: serialize, stage. Launch k with the global size divided by (16, 1, 1) and a
// local size of (1, 1, 1), whatever it was; the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void k(__global const int *in, __global const int *other, __global int *out, int first) {
    __local int in_block[2][8];
    __local int in_block2[2][10];
    __local int out_block[2][8];
    int i = get_global_id(0) * 16 - get_global_offset(0) * 15;
    int start = first;
    event_t fetched;
    event_t stored;
    fetched = async_work_group_copy(in_block[0], in + ((size_t)i + 40), 8, 0);
    fetched = async_work_group_copy(in_block2[0], in + ((size_t)i + first), 10, fetched);
    for (int block_start = 0; block_start < 16; block_start += 8) {
        int side = block_start / 8 % 2;
        wait_group_events(1, &fetched);
        if (block_start + 8 < 16) {
            fetched = async_work_group_copy(in_block[1 - side], in + ((size_t)i + block_start + 48),
                                            8, 0);
            fetched = async_work_group_copy(in_block2[1 - side],
                                            in + ((size_t)i + block_start + first + 8), 10,
                                            fetched);
        }
        int sum[16];
        for (int item_x = block_start; item_x < block_start + 8; item_x++)
            sum[item_x] = 0;
        for (int t = first; t < first + 3; t++) {
            for (int item_x = block_start; item_x < block_start + 8; item_x++) {
                int first = in_block[side][item_x - block_start] & 7;
                sum[item_x] += first * other[i + item_x + t];
            }
        }
        for (int t = first; t < first + 3; t++) {
            for (int item_x = block_start; item_x < block_start + 8; item_x++) {
                int start = in_block[side][item_x - block_start] & 3;
                sum[item_x] += start * in_block2[side][item_x + t - block_start - first];
            }
        }
        for (int item_x = block_start; item_x < block_start + 8; item_x++)
            out_block[side][item_x - block_start] = sum[item_x] + start;
        mem_fence(CLK_LOCAL_MEM_FENCE);
        if (block_start > 0)
            wait_group_events(1, &stored);
        stored = async_work_group_copy(out + ((size_t)i + block_start), out_block[side], 8, 0);
    }
    wait_group_events(1, &stored);
}
