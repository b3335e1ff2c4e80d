// Only the launch file shows that the longer tile fits beside the host's share.
__kernel void k(__global int *out, __local int *scratch) {
    __local int tile[32][32 + 1];
    const int l = get_local_id(0) & 31;
    scratch[l] = l;
    for (int c = 0; c < 32; c++)
        tile[l][c] = scratch[l] + c;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[l] = tile[5][l];
}
