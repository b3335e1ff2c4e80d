// The tile fills local memory already.
__kernel void k(__global const int *in, __global int *out) {
    __local int tile[32][256];
    int lid = get_local_id(0);
    tile[lid][0] = in[lid];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[lid] = tile[31 - lid][0];
}
