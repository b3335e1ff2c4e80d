// Pointers that start within a period become offsets.
__kernel void k(__global const int *in, __global int *out) {
    __local int cells[1100];
    int lid = get_local_id(0);
    for (int i = lid; i < 1100; i += 32)
        cells[i] = in[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    __local const int *centre = cells + lid * 32 + 31;
    __local const int *next = &centre[2];
    out[lid] = centre[-1] + 2 * *centre + (centre - 1)[lid] - next[-3];
}
