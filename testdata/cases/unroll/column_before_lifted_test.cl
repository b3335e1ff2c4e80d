// LLVM lifts `n == 0` out of the last loop, and it then chooses between barriers of PoCL's.
__kernel void k(__global const uint *in, __global uint *out, int n) {
    __local uint t[16];
    const int l = get_local_id(1), g = get_global_id(1) * 2 + get_global_id(0);
    t[l] = in[g];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = 0; j < 4; j++)
        out[4 * g + j] += t[j];
    uint s = 1;
    for (int i = 0; i < 40; i++)
        s += n == 0 ? in[g + i] : in[i] * s;
    out[256 + g] = s;
}
