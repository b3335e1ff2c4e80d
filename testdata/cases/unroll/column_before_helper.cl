// The short loop in the helper ends the stretch in which the kernel updates `out[g]`.
uint sum(__global const uint *in, __local uint *t, int l, int g, int n) {
    uint s = 0;
    for (int j = 0; j < 2; j++)
        s += in[g + j];
    for (int i = 0; i < n; i++) {
        t[l] = in[g + i];
        barrier(CLK_LOCAL_MEM_FENCE);
        s += t[15 - l];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return s;
}

__kernel void k(__global const uint *in, __global uint *out, int n) {
    __local uint t[16];
    const int l = get_local_id(1), g = get_global_id(1) * 2 + get_global_id(0);
    out[g] += 1;
    out[256 + g] = sum(in, t, l, g, n);
}
