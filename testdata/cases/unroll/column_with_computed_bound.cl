// Once it is unrolled, PoCL knows that the group shares the result of the first loop.
__kernel void k(__global const uint *in, __global uint *out, int n) {
    __local uint t[8];
    const int l = get_local_id(1), g = get_global_id(1) * 2 + get_global_id(0);
    int e = 1;
    for (int j = 0; j < 2; j++)
        e *= n;
    t[l] = in[g];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[g] += t[7 - l];
    uint s = 0;
    for (int i = 0; i < e; i++)
        s = s * 3 + in[g + i];
    out[256 + g] = s;
}
