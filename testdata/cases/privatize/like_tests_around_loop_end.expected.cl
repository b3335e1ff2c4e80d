// Without the store to `own`, LLVM threads the first test of `is_wanted` to the second.
// Rewritten by clopt: privatize, seal.
__kernel void k(__global const uint *restrict in, __global uint *restrict out, uint n) {
    uint own;
    __local uint tile[32];
    const int id = get_local_id(0);
    const bool is_wanted = in[id] > 500;
    uint sum = in[id + 7];
    own = 0;
    for (int round = 0; round < 2; round++) {
        barrier(CLK_LOCAL_MEM_FENCE);
        tile[id] = in[id + round];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int j = 0; j < 2; j++)
            if (is_wanted)
                sum += tile[id ^ j] / n;
        own += 3;
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
    if (is_wanted)
        out[id] = sum + own;
}
