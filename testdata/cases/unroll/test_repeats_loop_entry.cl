// Without the short loop, LLVM threads the paths out of the first through `n > 0`, to the test of `f`.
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
    for (int j = 0; j < 2; j++)
        s += in[g + j];
    if (n > 0) {
        if (f)
            out[g] = s;
    } else
        out[g] = 0;
}
