// LLVM knows that no even number is 1, so the loop under that test chooses a barrier.
__kernel void k(__global const uint *in, __global uint *out, int n) {
    __local uint t[8];
    const uint l = get_local_id(1), g = get_global_id(1) * 2 + get_global_id(0);
    t[l] = in[g];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = 0; j < 4; j++)
        out[4 * g + j] += t[j];
    uint s = 0;
    if (2 * l != 1)
        for (int i = 0; i < n; i++)
            s = s * 3 + in[g + i];
    out[256 + g] = s;
}
