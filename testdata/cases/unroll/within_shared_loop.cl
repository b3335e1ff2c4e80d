// Without the inner loop, PoCL adds a barrier to the outer one, just before a known test.
__kernel void k(__global const uint *in, __global uint *out, int n) {
    __local uint t[16];
    const int l = get_local_id(0), g = get_global_id(0);
    uint a = in[g], b = in[g + 3];
    const bool f = in[g + 1] > 500;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (n > 0)
        for (int i = 0; i < 40; i++)
            b = b * 5 + in[i];
    for (int i = 0; i < n; i++) {
        if (f)
            a += in[g + 9];
        for (int u = 0; u < 2; u++)
            b += in[u];
    }
    out[g] += a + b;
}
