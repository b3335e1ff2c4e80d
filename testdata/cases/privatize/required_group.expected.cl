// No store is sure to happen, but the group's shape tells the owners apart, where it does.
// Rewritten by clopt: privatize.
__kernel __attribute__((reqd_work_group_size(8, 4, 1)))
void k(__global const int *in, __global int *out) {
    int own;
    __local int by_x[8], folded[32];
    int x = get_local_id(0), y = get_local_id(1), v = in[y * 8 + x];
    if (v > 0)
        own = v;
    if (y == 0)
        by_x[x] = v;
    if (x < 4 || y == 3)
        folded[y * 4 + x] = v;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[y * 8 + x] = (v > 0 ? own : 1) + by_x[x] + folded[y * 4 + x];
}
