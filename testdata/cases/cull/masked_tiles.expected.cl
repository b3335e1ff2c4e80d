// Rewritten by clopt: cull.
__kernel void mirror(__global const int *a, __global const uchar *mask, __global int *out) {
    __local int tile[16];
    const int i = get_global_id(0), x = get_local_id(0);
    const bool is_wanted = mask[i] > 95;

    // A group in which no work-item has work ends here.
    __local int has_work;
    if (get_local_id(0) + get_local_id(1) + get_local_id(2) == 0)
        has_work = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (is_wanted)
        atomic_or(&has_work, 1);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (!has_work)
        return;
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[x] = a[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (is_wanted)
        out[i] = tile[x] ^ tile[15 - x];

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
}
