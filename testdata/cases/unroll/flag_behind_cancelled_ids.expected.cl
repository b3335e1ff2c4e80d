// The ids in the second loop's bounds cancel, so PoCL adds barriers to it.
__kernel void k(__global const uint *in, __global uint *out, int n) {
    __local uint tile[16];
    const int id = get_local_id(0), i = get_global_id(0);
    bool is_wanted = false;
    is_wanted |= in[i] > 900;
    is_wanted |= in[i + 1] > 900;
    is_wanted |= in[i + 2] > 900;
    is_wanted |= in[i + 3] > 900;
    tile[id] = in[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    uint sum = tile[15 - id];
    const int begin = 4 * i, end = begin + n;
    for (int j = 0; j < end - begin; j++) {
        sum = sum * 3 + in[i + j];
        is_wanted = (sum & 4) != 0;
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
    if (is_wanted)
        out[i] = sum;
}
