// The array each work-item keeps to itself becomes private while the shared one and its barrier stay.
// Rewritten by clopt: privatize.
__kernel void k(__global const int *a, __global int *out) {
    int mine;
    __local int shared[16];
    int i = get_global_id(0), l = get_local_id(0);
    mine = a[i] * 3;
    shared[l] = a[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    mine += shared[15 - l];
    out[i] = mine;
}
