// The second loop has only the barriers that PoCL adds. Once the first is unrolled, LLVM leads the
// path that skips it through the last test.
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
    for (int j = 0; j < n; j++) {
        sum = sum * 3 + in[i + j];
        is_wanted = (sum & 4) != 0;
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
    if (is_wanted)
        out[i] = sum;
}
