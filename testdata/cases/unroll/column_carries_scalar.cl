// Once PoCL takes m for uniform, it would run the first work-item of a column twice through the
// outer loop.
__kernel void k(__global const uint *in, __global uint *out, int n) {
    __local uint t[64];
    const int l = get_local_id(1) * get_local_size(0) + get_local_id(0);
    const int g = get_global_id(1) * get_global_size(0) + get_global_id(0);
    uint m = 0;
    for (int j = 0; j < 4; j++)
        m += in[j];
    t[l] = in[g];
    barrier(CLK_LOCAL_MEM_FENCE);
    uint s = t[7 - l];
    for (int i = 0; i < n; i++) {
        s = s * 3 + 1;
        if (in[i] > m / 4)
            for (int j = 0; j < 100; j++)
                s = s * 5 + in[g + j];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[g] = s;
}
