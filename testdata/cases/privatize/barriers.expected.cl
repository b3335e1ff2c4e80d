// Only the barriers with no shared access on one side go.
// Rewritten by clopt: privatize.
__kernel void k(__global const int *in, __global int *restrict out) {
    int mine;
    __local int shared[16];
    int lid = get_local_id(0);
    mine = in[lid];
    shared[lid] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
    mine += shared[15 - lid];
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    out[lid] = mine;
}
