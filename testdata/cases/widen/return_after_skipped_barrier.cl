// The new tests at the end need a barrier after them, which the items that return must reach.
__kernel void k(__global const int *in, __global int *out, int n) {
    __local int s[64];
    int l = get_local_id(0), g = get_global_id(0);
    if (get_group_id(0) * get_local_size(0) >= n) return;
    s[l] = in[g];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = 0; j < 4; j++) {
        if (s[63 - l] > j) return;
        out[g] += j;
    }
}
