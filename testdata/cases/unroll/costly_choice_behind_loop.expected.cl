// The conversions keep LLVM from making a select of the last choice, so it is a test to PoCL.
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
    out[i] = is_wanted ? (int)((short)sum * 1.5f + 0.5f) : sum;
}
