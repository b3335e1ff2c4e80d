// LLVM threads the paths out of the first loop through `n > 0`, to the test of `f`.
__kernel void k(__global const uint *in, __global uint *out, int n, int m, int mode) {
    __local uint t[16];
    const int l = get_local_id(0), g = get_global_id(0);
    bool f = in[g] > 500;
    uint s = 0;
    for (int i = 0; i < n; i++) {
        t[l] = in[g + i];
        barrier(CLK_LOCAL_MEM_FENCE);
        f = t[15 - l] > 500;
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    // PoCL may go wrong if a test comes last, after a barrier.
    barrier(CLK_LOCAL_MEM_FENCE);
    s += in[g];
    s += in[g + 1];
    if (n > 0) {
        if (f)
            out[g] = s;
    } else
        out[g] = 0;
}
