// In each kernel, something must not be done once for every block.
// Launch counts with the global size divided by (16, 1, 1) and a local size of (1, 1, 1) in place
// of (16, 1, 1); the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void counts(__global const int *in, __global int *count) {
    const size_t first_x = get_global_id(0) * 16 - get_global_offset(0) * 15;
    for (int item_x = 0; item_x < 16; item_x++)
        atomic_add(count, in[first_x + item_x]);
}
// Launch stores_once with the global size divided by (16, 1, 1) and a local size of (1, 1, 1) in
// place of (16, 1, 1); the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void stores_once(__global const int *in, __global int *out, __global int *groups) {
    const size_t first_x = get_global_id(0) * 16 - get_global_offset(0) * 15;
    for (int item_x = 0; item_x < 16; item_x++)
        out[first_x + item_x] = in[first_x + item_x];
    groups[get_group_id(0)] += 1;
}
// Launch k with the global size divided by (16, 1, 1) and a local size of (1, 1, 1) in place of
// (16, 1, 1); the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void k(__global const int *in, __global int *out, int gain) {
    __local int out_block[2][8];
    __local int in_block[2][8];
    const size_t first_x = get_global_id(0) * 16 - get_global_offset(0) * 15;
    event_t fetched;
    event_t stored;
    fetched = async_work_group_copy(in_block[0], in + (long)first_x, 8, 0);
    for (int block_start = 0; block_start < 16; block_start += 8) {
        int side = block_start / 8 % 2;
        wait_group_events(1, &fetched);
        if (block_start + 8 < 16)
            fetched = async_work_group_copy(in_block[1 - side],
                    in + ((long)first_x + (long)block_start + 8), 8, 0);
        int own_gain = gain;
        own_gain *= 2;
        for (int item_x = block_start; item_x < block_start + 8; item_x++)
            out_block[side][item_x - block_start] = in_block[side][item_x - block_start] * own_gain;
        mem_fence(CLK_LOCAL_MEM_FENCE);
        if (block_start > 0)
            wait_group_events(1, &stored);
        stored = async_work_group_copy(out + ((long)first_x + (long)block_start), out_block[side],
                8, 0);
    }
    wait_group_events(1, &stored);
}
