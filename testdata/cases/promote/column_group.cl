// Two versions of the loop would have PoCL run the first work-item twice up to their test.
__kernel void k(__global const uint *in, __global uint *out, __global uint *o2, int n) {
    __local uint t[16];
    const int l = get_local_id(1), g = get_global_id(1) * 2 + get_global_id(0);
    t[l] = in[g];
    barrier(CLK_LOCAL_MEM_FENCE);
    o2[g] += t[15 - l];
    for (int j = 0; j < 100; j++)
        out[g] += in[g + j] * t[j & 15];
}
