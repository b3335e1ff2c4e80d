// A group that skips the barriers loads and stores `out[g]` in one stretch, but for the short loop.
__kernel void k(__global const uint *in, __global uint *out, int n, int m, int mode) {
    __local uint t[16];
    const int l = get_local_id(1) * get_local_size(0) + get_local_id(0);
    const int g = get_global_id(1) * get_global_size(0) + get_global_id(0);
    uint s = out[g];
    for (int j = 0; j < 2; j++)
        s += in[g + j];
    for (int i = 0; i < n; i++) {
        t[l] = in[g + i];
        barrier(CLK_LOCAL_MEM_FENCE);
        s += t[15 - l];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[g] = s;
}
