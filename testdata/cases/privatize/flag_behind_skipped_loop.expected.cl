// Once `count` is private, LLVM gives the path past the loop its own copy of the last test.
// Rewritten by clopt: privatize, seal.
__kernel void k(__global const uint *restrict in, __global uint *restrict out, int n) {
    uint count;
    __local uint tile[8];
    const int l = get_local_id(0), g = get_global_id(0);
    bool is_large = in[g] > 500;
    uint sum = in[g + 7];
    count = 0;
    for (int t = 0; t < n; t++) {
        barrier(CLK_LOCAL_MEM_FENCE);
        tile[l] = in[g + t];
        barrier(CLK_LOCAL_MEM_FENCE);
        is_large = tile[7 - l] > 500;
        if (is_large)
            sum += tile[7 - l] / n;
        count += 3;
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
    if (is_large)
        out[g] = sum + count;
}
