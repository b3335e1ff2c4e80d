// Neighbours would wait at different barriers.
__kernel void k(__global const int *in, __global int *out) {
    __local int tile[16];
    int x = get_global_id(0), lid = get_local_id(0);
    tile[lid] = in[max(x - 1, 0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[x] = tile[15 - lid];
}
