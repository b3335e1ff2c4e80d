// The head of the loop also sets its bound and its sum. The last trip is at the top of int's range.
__kernel void k(__global const uint *in, __global uint *restrict out, int n) {
    int i, first;
    uint sum;
    for (i = first = INT_MAX - n, sum = 5; i < INT_MAX; i++)
        sum += in[i - first];
    for (uint j = 1, end = n / 2; j <= end; j += 2)
        sum ^= in[j];
    out[get_global_id(0)] = sum;
}

// Made by clopt from k (checksum 46f53987). Launch k_opt with a global size of (x * 16, y, z) in
// place of (x, y, z) and a local size of (16, 1, 1), whatever it was.
__kernel __attribute__((reqd_work_group_size(16, 1, 1)))
void k_opt(__global const uint *in, __global uint *restrict out, int n) {
    __local uint sum_parts2[16];
    __local uint sum_parts[16];
    const uint item = get_local_id(0);

    // The work-items of the group take turns with the trips of a loop.
    uint sum_part = 0;
    {
        int i, first;
        uint sum;
        i = first = INT_MAX - n, sum = 5;
        const int i_first = i;
        const ulong trips = INT_MAX > i_first ? (uint)INT_MAX - (uint)i_first : 0;
        #pragma unroll 32
        for (ulong trip = item; trip < trips; trip += 16) {
            const int i = i_first + trip;
            sum_part += in[i - first];
        }
    }

    // Their parts are combined in a tree.
    sum_parts[item] = sum_part;
    for (uint gap = 8; gap > 0; gap /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < gap)
            sum_parts[item] += sum_parts[item + gap];
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    const uint sum_total = sum_parts[0];

    // The work-items of the group take turns with the trips of a loop.
    uint sum_part2 = 0;
    {
        uint end = n / 2;
        const ulong trips2 = end >= 1 ? (end - 1) / 2 + 1 : 0;
        #pragma unroll 32
        for (ulong trip2 = item; trip2 < trips2; trip2 += 16) {
            const uint j = 1 + 2 * trip2;
            sum_part2 ^= in[j];
        }
    }

    // Their parts are combined in a tree.
    sum_parts2[item] = sum_part2;
    for (uint gap2 = 8; gap2 > 0; gap2 /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < gap2)
            sum_parts2[item] ^= sum_parts2[item + gap2];
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    const uint sum_total2 = sum_parts2[0];

    // One of them does the rest.
    if (item == 0) {
        int i, first;
        uint sum;
        i = first = INT_MAX - n, sum = 5;
        sum += sum_total;
        {
            sum ^= sum_total2;
        }
        out[get_group_id(0) + get_global_offset(0)] = sum;
    }
}
