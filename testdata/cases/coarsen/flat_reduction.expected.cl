// Merged and unrolled, one stage ends with the test that starts the next, which PoCL gets wrong.
// Rewritten by clopt: coarsen, unroll. Launch k with the global size divided by (1, 2, 1) and the
// local size divided by (1, 2, 1); the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(16, 2, 1)))
void k(__global const int *in, __global int *out, int n) {
    const size_t first_y = get_global_id(1) * 2 - get_global_offset(1);
    __local int sums[64];
    const int id = get_local_id(1) * 2 * 16 + get_local_id(0);
    const int i = first_y * 64 + get_global_id(0);
    if (n > 0) {
        sums[id] = in[(int)(uint)i];
        sums[id + 16] = in[(int)((uint)i + 64)];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < 32)
            sums[id] += sums[id + 32];
        if (id + 16 < 32)
            sums[id + 16] += sums[id + 48];
        barrier(CLK_LOCAL_MEM_FENCE);

        // PoCL may go wrong if a barrier stands alone between tests.
        volatile int spacer = 0;
        if (id < 16)
            sums[id] += sums[id + 16];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < 8)
            sums[id] += sums[id + 8];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < 4)
            sums[id] += sums[id + 4];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < 2)
            sums[id] += sums[id + 2];
        barrier(CLK_LOCAL_MEM_FENCE);

        // PoCL may go wrong if a barrier stands alone between tests.
        volatile int spacer2 = 0;
        if (id < 1)
            sums[id] += sums[id + 1];
        barrier(CLK_LOCAL_MEM_FENCE);
        int sums_shared = sums[0];
        out[(int)(uint)i] = sums_shared;
        out[(int)((uint)i + 64)] = sums_shared;
    }
}
