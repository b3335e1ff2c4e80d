// Inclusive sums within each group, by doubling.
__kernel void group_scan(__global const int *in, __global int *out, __local int *sums)
{
    int lid = get_local_id(0), gid = get_global_id(0);
    sums[lid] = in[gid];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int offset = 1; offset < get_local_size(0); offset <<= 1) {
        int before = lid >= offset ? sums[lid - offset] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[lid] += before;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[gid] = sums[lid];
}
