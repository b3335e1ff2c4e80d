// The arrays move to the top of the kernel, and the pointers that are declared with them must not.
// Rewritten by clopt: coarsen. Launch k with the global size divided by (2, 1, 1) and the local
// size divided by (2, 1, 1); the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int stride_x = get_local_size(0);
    const int i = get_global_offset(0) + get_group_id(0) * get_local_size(0) * 2 + get_local_id(0);
    const int lid = get_local_id(0);
    __local int at;
    __local int line[8];
    __local int copy[8];
    #pragma unroll
    for (int item_x = 0; item_x < 2; item_x++)
        if (lid + item_x * stride_x == 0)
            at = n + get_group_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    __local int *chosen = line + at;
    #pragma unroll
    for (int item_x = 0; item_x < 2; item_x++)
        line[lid + item_x * stride_x] = in[i + item_x * stride_x];
    barrier(CLK_LOCAL_MEM_FENCE);
    #pragma unroll
    for (int item_x = 0; item_x < 2; item_x++) {
        if (in[i + item_x * stride_x] > 50)
            continue;
        __local int *other = chosen + 1;
        copy[lid + item_x * stride_x] = *other;
        out[i + item_x * stride_x] = *chosen + 3 * copy[lid + item_x * stride_x];
    }
}
