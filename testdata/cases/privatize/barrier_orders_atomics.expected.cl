// The barrier stays: it may be what puts the count after all that came before.
__kernel void k(__global const int *in, __global int *out, __global int *count) {
    int mine;
    int lid = get_local_id(0);
    mine = in[lid];
    out[lid] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_inc(count);
}
