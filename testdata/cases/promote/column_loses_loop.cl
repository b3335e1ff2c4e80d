// Without its store LLVM does away with the first loop, and so with the barrier that PoCL adds.
__kernel void k(__constant uint *in, __global uint *out, int n) {
    __local uint t[8];
    const int l = get_local_id(1), g = get_global_id(1) * 2 + get_global_id(0);
    t[l] = in[g];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = 0; j < 40; j++)
        out[g] += in[l];
    uint s = 0;
    for (int i = 0; i < n; i++)
        s = s * 3 + in[g + i];
    out[256 + g] = s;
}
