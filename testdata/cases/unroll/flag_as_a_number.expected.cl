// Once the flag starts as a constant, LLVM makes a branch of the last line.
__kernel void k(__global const uint *in, __global uint *out, int n) {
    __local uint t[64];
    const int l = get_local_id(0), g = get_global_id(0);
    float w = 0.0f;
    w += 0.25f;
    w += 0.25f;
    w += 0.25f;
    w += 0.25f;
    t[l] = in[g];
    barrier(CLK_LOCAL_MEM_FENCE);
    uint s = t[15 - l];
    bool f = w == 1.0f;
    for (int i = 0; i < n; i++) {
        s = s * 3 + in[g + i];
        f = s & 4;
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
    out[g] = (n * f) | !f;
}
