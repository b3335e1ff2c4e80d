// The launch rule has room for one kind of gap in an argument.
// Rewritten by clopt: pad. Launch k with the same global size and the same local size; give tile 4
// more bytes for every 64 or part thereof.
__kernel void k(__global const int *in, __global int *out, __local int *tile) {
    int lid = get_local_id(0);
    for (int i = lid; i < 1056; i += 32)
        tile[i + (i >> 4)] = in[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[lid] = tile[lid * 34] + tile[lid * 31 + ((lid * 31) >> 4)] + tile[lid * 17];
}
