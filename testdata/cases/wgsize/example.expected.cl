// Rewritten by clopt: wgsize, seal. Launch k with the same global size and a local size of
// (16, 1, 1).
__kernel __attribute__((reqd_work_group_size(16, 1, 1)))
void k(__global const int *in, __global int *out, __local int *sums) {
    int lid = get_local_id(0);
    sums[lid] = in[get_group_id(0) * 16 + lid];
    for (int step = 8; step > 0; step >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid < step)
            sums[lid] += sums[lid + step];
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid == 0)
        out[get_group_id(0)] = sums[0];
}
