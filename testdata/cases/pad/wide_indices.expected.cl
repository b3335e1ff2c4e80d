// With n = 2^30, parts of each index leave their type, though the whole lies in the array.
__kernel void k(__global const int *in, __global int *out, int n) {
    __local int tile[1056 + 33];
    const int id = get_local_id(0);
    for (int j = 0; j < 32; j++)
        tile[id * 33 + j] = in[id * 32 + j];
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint low = in[id] & 31;
    const int row = (in[id] & 3) - 4, back = -(n >> 4), ahead = n + id;
    out[id] = tile[low + 0x7fffffffu + 0x7fffffffu + 34u + ((low + 0x7fffffffu + 0x7fffffffu + 34u) >> 5)];
    out[id] += tile[4294967296L - 32u * row + id + ((4294967296L - 32u * row + id) >> 5)];
    out[id] += tile[32L * back + ahead + n + ((32L * back + ahead + n) >> 5)];
}
