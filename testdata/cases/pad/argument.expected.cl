// The host passes more local memory.
__kernel void k(__global const int *in, __global int *out, __local int *tile) {
    int lid = get_local_id(0);
    for (int r = 0; r < 32; r++)
        tile[r * 32 + lid] = in[r * 32 + lid];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[lid] = tile[lid * 32 + 31];
}

// Made by clopt from k (checksum 93c5d181). Launch k_opt with the same global size and the same
// local size; give tile 4 more bytes for every 128 or part thereof.
__kernel void k_opt(__global const int *in, __global int *out, __local int *tile) {
    int lid = get_local_id(0);
    for (int r = 0; r < 32; r++)
        tile[r * 33 + lid + (lid >> 5)] = in[r * 32 + lid];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[lid] = tile[lid * 33 + 31];
}
