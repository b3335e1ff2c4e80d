__kernel void lone_sum(__global const int *data, __global int *total, int n) {
    if (get_global_id(0) == 0) {
        int sum = 0;
        for (int i = 0; i < n; i++)
            sum += data[i];
        total[0] = sum;
    }
}

// Made by clopt from lone_sum (checksum 482ba51a). Launch lone_sum_opt with a global size of (x /
// 64 * 64, y, z) in place of (x, y, z) and a local size of (64, 1, 1), whatever it was; the old
// sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(64, 1, 1)))
void lone_sum_opt(__global const int *data, __global int *total, int n) {
    __local uint sum_parts[64];
    const uint item = get_local_id(0);

    // The work-items of the group take turns with the trips of a loop.
    uint sum_part = 0;
    if (get_group_id(0) * 64 + get_global_offset(0) == 0) {
        const uint trips = n > 0 ? (uint)n : 0;
        #pragma unroll 32
        for (uint trip = item; trip < trips; trip += 64) {
            const int i = trip;
            sum_part += data[i];
        }
    }

    // Their parts are combined in a tree.
    sum_parts[item] = sum_part;
    for (uint gap = 32; gap > 0; gap /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < gap)
            sum_parts[item] += sum_parts[item + gap];
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    const uint sum_total = sum_parts[0];

    // One of them does the rest.
    if (item == 0) {
        if (get_group_id(0) * 64 + get_global_offset(0) == 0) {
            int sum = 0;
            sum += sum_total;
            total[0] = sum;
        }
    }
}
