// A stride that does not divide the group leaves a shorter last block.
// Rewritten by clopt: coarsen. Launch k with the global size divided by (3, 1, 1) and the local
// size divided by (3, 1, 1); the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, __local int *line)
{
    const size_t block_x = get_local_id(0) / 4 * 4;
    const int stride_x = min((int)(get_local_size(0) - block_x), 4);
    const size_t first_x = get_global_offset(0) + get_group_id(0) * get_local_size(0) * 3 +
                           (get_local_id(0) + 2 * block_x);
    int lid = get_local_id(0) + 2 * block_x;
    int size = get_local_size(0) * 3;
    int i = lid;
    for (; i + 2 * stride_x < 50; i += size) {
        #pragma unroll
        for (int item_x = 0; item_x < 3; item_x++)
            line[i + item_x * stride_x] = in[get_group_id(0) * 50 + (i + item_x * stride_x)];
    }
    for (int item_x = 0; item_x < 3; item_x++)
        for (int i_rest = i + item_x * stride_x; i_rest < 50; i_rest += size)
            line[i_rest] = in[get_group_id(0) * 50 + i_rest];
    barrier(CLK_LOCAL_MEM_FENCE);
    #pragma unroll
    for (int item_x = 0; item_x < 3; item_x++)
        out[first_x + item_x * stride_x] =
                line[49 - (lid + item_x * stride_x)] + lid + item_x * stride_x;
}
