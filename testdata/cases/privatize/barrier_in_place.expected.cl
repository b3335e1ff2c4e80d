// Both arguments may be one buffer, so the barrier must stay when s becomes private.
// Rewritten by clopt: privatize.
__kernel void k(__global const int *in, __global int *out) {
    int s;
    int l = get_local_id(0), base = get_group_id(0) * 64;
    s = in[base + 63 - l];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[base + l] = s;
}
