// `back` is -3 as an unsigned number, so the first index is right only in 32 bits. `mask` equals
// `shift` only in 32 bits, so it cannot stand for it in the second.
// Rewritten by clopt: serialize, stage. Launch k with the global size divided by (16, 1, 1) and a
// local size of (1, 1, 1), whatever it was; the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void k(__global const int *in, __global const int *other, __global int *out, uint back,
                int shift) {
    __local int out_block[2][8];
    __local int in_block[2][8];
    __local int other_block[2][8];
    const size_t first_x = get_global_id(0) * 16 - get_global_offset(0) * 15;
    uint mask = shift;
    uint i = first_x;
    if (i <= 4294967280L && (long)i + (long)back <= 4294967272L) {
        event_t fetched;
        event_t stored;
        fetched = async_work_group_copy(in_block[0], in + ((size_t)i + (size_t)back + 8), 8, 0);
        fetched = async_work_group_copy(other_block[0], other + (first_x + shift + 8), 8, fetched);
        for (int block_start = 0; block_start < 16; block_start += 8) {
            int side = block_start / 8 % 2;
            wait_group_events(1, &fetched);
            if (block_start + 8 < 16) {
                fetched = async_work_group_copy(in_block[1 - side],
                                                in + ((size_t)i + (size_t)back + block_start + 16),
                                                8, 0);
                fetched = async_work_group_copy(other_block[1 - side],
                                                other + (first_x + shift + block_start + 16), 8,
                                                fetched);
            }
            for (int item_x = block_start; item_x < block_start + 8; item_x++)
                out_block[side][item_x - block_start] =
                        in_block[side][item_x - block_start] +
                        (other_block[side][item_x - block_start] ^ mask);
            mem_fence(CLK_LOCAL_MEM_FENCE);
            if (block_start > 0)
                wait_group_events(1, &stored);
            stored = async_work_group_copy(out + ((size_t)i + block_start), out_block[side], 8, 0);
        }
        wait_group_events(1, &stored);
    } else {
        for (int item_x = 0; item_x < 16; item_x++)
            out[i + item_x] =
                    in[i + item_x + 8 + back] + (other[first_x + item_x + 8 + shift] ^ mask);
    }
}
