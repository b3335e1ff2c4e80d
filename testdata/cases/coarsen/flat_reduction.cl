// Merged and unrolled, one stage ends with the test that starts the next, which PoCL gets wrong.
__kernel __attribute__((reqd_work_group_size(16, 4, 1)))
void k(__global const int *in, __global int *out, int n) {
    __local int sums[64];
    const int id = get_local_id(1) * 16 + get_local_id(0);
    const int i = get_global_id(1) * 64 + get_global_id(0);
    if (n > 0) {
        sums[id] = in[i];
        barrier(CLK_LOCAL_MEM_FENCE);
        #pragma unroll
        for (int step = 32; step > 0; step >>= 1) {
            if (id < step)
                sums[id] += sums[id + step];
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        out[i] = sums[0];
    }
}
