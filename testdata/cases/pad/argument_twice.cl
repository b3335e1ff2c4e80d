// The launch rule has room for one kind of gap in an argument.
__kernel void k(__global const int *in, __global int *out, __local int *tile) {
    int lid = get_local_id(0);
    for (int i = lid; i < 1056; i += 32)
        tile[i] = in[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[lid] = tile[lid * 32] + tile[lid * 31] + tile[lid * 16];
}
