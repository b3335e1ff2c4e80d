// Once the short loop is gone, LLVM leads the groups that skip the barrier past the last test.
__kernel void k(__global const uint *in, __global uint *out, int n, int m, int mode) {
    __local uint t[16];
    const int l = get_local_id(0), g = get_global_id(0);
    bool f = in[g] > 500;
    uint s = 0;
    if (mode) {
        t[l] = in[g];
        barrier(CLK_LOCAL_MEM_FENCE);
        s = t[15 - l];
    }

    // PoCL may go wrong if a test comes last, after a barrier.
    barrier(CLK_LOCAL_MEM_FENCE);
    s += in[g];
    s += in[g + 1];
    if (!mode || f)
        out[g] = s;
}
