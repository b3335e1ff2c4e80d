// Pointers that start within a period become offsets.
__kernel void k(__global const int *in, __global int *out) {
    __local int cells[1100 + 35];
    int lid = get_local_id(0);
    for (int i = lid; i < 1100; i += 32)
        cells[i + (i >> 5)] = in[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    int centre_offset = lid * 32 + 31;
    int next_offset = centre_offset + 2;
    out[lid] = cells[centre_offset - 1 + ((centre_offset - 1) >> 5)] +
               2 * *(cells + (centre_offset + (centre_offset >> 5))) +
               cells[centre_offset - 1 + lid + ((centre_offset - 1 + lid) >> 5)] -
               cells[next_offset - 3 + ((next_offset - 3) >> 5)];
}
