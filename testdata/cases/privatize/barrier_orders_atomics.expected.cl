// The barrier stays: it may be what puts the count after all that came before.
// Rewritten by clopt: privatize.
__kernel __attribute__((reqd_work_group_size(16, 1, 1)))
void k(__global const int *in, __global int *out, __global int *count) {
    int mine;
    int lid = get_local_id(0);
    mine = in[lid];
    out[lid] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_inc(count);
}
