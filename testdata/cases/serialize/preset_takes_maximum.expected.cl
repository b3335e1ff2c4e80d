// A preset leaves the inner test alone among the barriers, and takes it up once they have gone.
__kernel void k(__global const int *in, __global int *out) {
    __local int best[64];
    const int id = get_local_id(0);
    best[id] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = get_local_size(0) / 2; step > 0; step /= 2) {
        if (id < step) {
            if (best[id + step] > best[id])
                best[id] = best[id + step];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (id == 0)
        out[get_group_id(0)] = best[0];
}

// Made by clopt from k (checksum 62834dc5). Launch k_opt with the global size divided by
// (64, 1, 1) and a local size of (1, 1, 1) in place of (64, 1, 1); the old sizes must divide
// evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void k_opt(__global const int *in, __global int *out) {
    const size_t first_x = get_global_id(0) * 64 - get_global_offset(0) * 63;
    __local int best[64];
    for (int item_x = 0; item_x < 64; item_x += 16) {
        vstore16(vload16(0, &in[first_x + item_x]), 0, &best[item_x]);
    }
    #pragma unroll
    for (int step = 32; step > 0; step /= 2) {
        int item_x = 0;
        for (; item_x < (min(step, 64) & -16); item_x += 16) {
            vstore16(max(vload16(0, &best[item_x + step]), vload16(0, &best[item_x])), 0,
                     &best[item_x]);
        }
        for (; item_x < min(step, 64); item_x++)
            best[item_x] = max(best[item_x + step], best[item_x]);
    }
    for (int item_x = 0; item_x < 1; item_x++)
        out[get_group_id(0)] = best[0];
}
