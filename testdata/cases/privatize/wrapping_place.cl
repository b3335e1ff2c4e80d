// With n = 2^27, `place * 32` wraps around into the array, and `place` alone would not.
__attribute__((reqd_work_group_size(32, 1, 1)))
__kernel void k(__global const int *in, __global int *out, int n) {
    __local int cells[128];
    const int id = get_local_id(0);
    for (int j = 0; j < 4; j++)
        cells[j * 32 + id] = in[id + j];
    const uint place = (n + (in[id] & 3)) & 0x0fffffff;
    out[id] = cells[place * 32u + id];
}
