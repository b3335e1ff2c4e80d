// One spelling of the index names different cells at different times.
__kernel void k(__global const int *in, __global int *out) {
    __local int assigned[8], reloaded[8], chained[8][2];
    int lid = get_local_id(0), at = lid, v = in[lid], sum = 0;
    assigned[at] = v;
    barrier(CLK_LOCAL_MEM_FENCE);
    at ^= 1;
    sum += assigned[at];
    for (int turn = 0; turn < 2; turn++) {
        int cell = (in[turn] + lid) & 7;
        reloaded[cell] = v;
        sum += reloaded[cell];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    chained[lid][0] = 1;
    chained[lid][1] = v;
    out[lid] = sum + chained[lid][chained[lid][0]];
}
