// The barrier names only local memory, but the kernel leans on it for a buffer too.
__kernel void k(__global const int *in, __global int *out) {
    __local int mine[16];
    int lid = get_local_id(0);
    mine[lid] = in[lid];
    out[lid] = mine[lid];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[16 + lid] = out[lid] + mine[lid];
}
