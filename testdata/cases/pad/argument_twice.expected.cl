// The launch rule has room for one kind of gap in an argument.
// Launch k with the same global size and the same local size; give tile 4 more bytes for every 128
// or part thereof.
__kernel void k(__global const int *in, __global int *out, __local int *tile) {
    int lid = get_local_id(0);
    for (int i = lid; i < 1056; i += 32)
        tile[i + (i >> 5)] = in[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[lid] = tile[lid * 33];
}
