// Only the barriers with no shared access on one side go.
__kernel void k(__global const int *in, __global int *restrict out) {
    __local int mine[16], shared[16];
    int lid = get_local_id(0);
    mine[lid] = in[lid];
    barrier(CLK_LOCAL_MEM_FENCE);
    shared[lid] = mine[lid];
    barrier(CLK_LOCAL_MEM_FENCE);
    mine[lid] += shared[15 - lid];
    barrier(CLK_LOCAL_MEM_FENCE);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    out[lid] = mine[lid];
}
