// `is_done` is set only where `inside` holds.
// Rewritten by clopt: cull, seal.
__kernel void k(__global const int *a, __global int *out, int n) {
    __local int tile[16];
    const int i = get_global_id(0), x = get_local_id(0);
    const bool inside = i < n;

    // A group in which no work-item has work ends here.
    __local int has_work;
    if (get_local_id(0) + get_local_id(1) + get_local_id(2) == 0)
        has_work = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (inside)
        atomic_or(&has_work, 1);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (!has_work)
        return;
    barrier(CLK_LOCAL_MEM_FENCE);
    bool is_done = false;
    tile[x] = a[i];
    for (int step = 0; step < n / 8; step++) {
        barrier(CLK_LOCAL_MEM_FENCE);
        const int next = tile[(x + 1) % 16];
        barrier(CLK_LOCAL_MEM_FENCE);
        is_done = false;
        if (inside && x >= step) {
            tile[x] ^= next;
            is_done = true;
        }
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);

    // PoCL may go wrong if a barrier stands alone between tests.
    volatile int spacer = 0;
    if (is_done)
        out[i] = tile[x];

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
}
