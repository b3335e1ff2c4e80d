// `in[g - l]` is one value for the whole group. Once the flag is constant, PoCL would keep a single
// x, which differs between work-items.
__kernel void k(__global const uint *in, __global uint *out, int n) {
    __local uint t[16];
    const int l = get_local_id(0), g = get_global_id(0);
    float w = 0.0f;
    for (int j = 0; j < 4; j++)
        w += 0.25f;
    t[l] = in[g];
    barrier(CLK_LOCAL_MEM_FENCE);
    bool f = w == 1.0f;
    if (n > 0) {
        out[g + 64] = 1;
        f = t[15 - l] & 4;
    }
    uint x = 7;
    if (f) {
        out[g + 128] = 2;
        x = in[g - l];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[g] = x;
}
