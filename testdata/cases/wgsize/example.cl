__kernel void k(__global const int *in, __global int *out, __local int *sums) {
    int lid = get_local_id(0);
    sums[lid] = in[get_group_id(0) * get_local_size(0) + lid];
    for (int step = get_local_size(0) / 2; step > 0; step >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid < step)
            sums[lid] += sums[lid + step];
    }
    if (lid == 0)
        out[get_group_id(0)] = sums[0];
}
