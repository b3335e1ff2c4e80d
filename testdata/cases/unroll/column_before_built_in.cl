// PoCL's `sign` holds a test, which may be lifted out of the last loop.
__kernel void k(__global const uint *in, __global uint *out, int n) {
    __local uint t[8];
    const int l = get_local_id(1), g = get_global_id(1) * 2 + get_global_id(0);
    t[l] = in[g];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = 0; j < 4; j++)
        out[4 * g + j] += t[j];
    float s = 0;
    for (int i = 0; i < 40; i++)
        s += in[g + i] * sign((float)n);
    out[256 + g] = s;
}
