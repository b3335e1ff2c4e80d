// Once PoCL takes the bound for uniform, it would add 3 twice in a group that is 1 wide.
__kernel void k(__global const uint *in, __global uint *out, int n) {
    __local uint t[64];
    const int l = get_local_id(1) * get_local_size(0) + get_local_id(0);
    const int g = get_global_id(1) * get_global_size(0) + get_global_id(0);
    float w = 0.0f;
    for (int j = 0; j < 4; j++)
        w += 0.25f;
    t[l] = in[g];
    barrier(CLK_LOCAL_MEM_FENCE);
    uint s = t[7 - l];
    volatile uint v = s;
    barrier(CLK_LOCAL_MEM_FENCE);
    v += 3;
    for (int j = 0; j < n * (int)w; j++)
        s = s * 5 + in[g + j];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[g] = s + v;
}
