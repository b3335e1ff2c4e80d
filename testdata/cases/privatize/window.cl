#define WINDOW 3
__kernel void k(__global const int *in, __global int *restrict out) {
    __local int scratch[64][WINDOW];
    int i = get_global_id(0), lid = get_local_id(0);
    for (int k = 0; k < WINDOW; k++)
        scratch[lid][k] = in[i + k];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = scratch[lid][0] * scratch[lid][1] - scratch[lid][2];
}
