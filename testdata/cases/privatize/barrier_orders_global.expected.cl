// The barrier names only local memory, but the kernel leans on it for a buffer too.
// Rewritten by clopt: privatize.
__kernel void k(__global const int *in, __global int *out) {
    int mine;
    int lid = get_local_id(0);
    mine = in[lid];
    out[lid] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[16 + lid] = out[lid] + mine;
}
