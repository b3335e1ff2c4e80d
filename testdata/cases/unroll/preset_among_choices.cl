// `n` chooses the next barrier, and work-items part in the sum. No known fault of PoCL fits, but a
// preset does not count on that.
__kernel void k(__global const int *in, __global int *out, int n) {
    __local int sums[16];
    const int id = get_local_id(0);
    int own = 0;
    for (int j = 0; j < 4; j++)
        own += in[4 * get_global_id(0) + j];
    sums[id] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = n; step > 0; step /= 2) {
        if (id < step)
            sums[id] += sums[id + step];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[get_global_id(0)] = sums[0];
}
