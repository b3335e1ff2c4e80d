// `i` differs between work-items in the first loop, but PoCL adds barriers to the second.
__kernel void k(__global const uint *in, __global uint *out, int n) {
    __local uint t[16];
    const int l = get_local_id(0), g = get_global_id(0);
    bool f = in[g] > 500;
    int i;
    for (i = l; i < 16; i += get_local_size(0))
        t[i] = in[g - l + i];
    barrier(CLK_LOCAL_MEM_FENCE);
    uint s = t[15 - l];
    for (i = 0; i < n; i++) {
        s = s * 3 + in[g + i];
        f = s & 4;
    }
    for (int j = 0; j < 2; j++)
        s += in[g + j];
    if (f)
        out[g] = s;
}
