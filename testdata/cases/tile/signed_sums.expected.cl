// A work-item beyond the guard runs the loop too, and must not overflow.
__kernel void gaps(__global const int *a, __global const short *b, __global long *out, int n, int depth)
{
    int j = get_global_id(0), i = get_global_id(1);
    if (i >= n || j >= n)
        return;
    long total = 0;
    int least = INT_MAX, matches = 0;
    for (int k = 0; k < depth; k++) {
        least = min(least, -(a[i * depth + k] - b[k * n + j]) + 1);
        total += a[i * depth + k] * b[k * n + j];
        if (a[i * depth + k] > b[k * n + j])
            matches++;
    }
    out[i * n + j] = total * 1000 + least + matches;
}

// Made by clopt from gaps (checksum 074036e3). Launch gaps_opt with a global size of (ceil(x / 16)
// * 16, y / 4, z) in place of (x, y, z) and a local size of (16, 1, 1), whatever it was; x % 16
// must be 8; y % 4 must be 0.
__kernel __attribute__((reqd_work_group_size(16, 1, 1)))
void gaps_opt(__global const int *a, __global const short *b, __global long *out, int n, int depth)
{
    const size_t old_size_x = get_num_groups(0) * 16 - 8;
    const size_t old_size_y = get_num_groups(1) * 4;
    __local int a_tile[8][8] __attribute__((aligned(16)));
    __local short b_tile[8][16] __attribute__((aligned(16)));

    // A group takes a block of 4 values of i by 16 values of j.
    const uint item = get_local_id(0);
    const int first_i = get_global_offset(1) + get_group_id(1) * 4;
    int i_count = min((int)(old_size_y - get_group_id(1) * 4), 4);
    const int first_j = get_global_offset(0) + get_group_id(0) * 16;
    int j_count = min((int)(old_size_x - get_group_id(0) * 16), 16);
    if (first_i >= n)
        return;
    i_count = min(i_count, n - first_i);
    if (first_j >= n)
        return;
    j_count = min(j_count, n - first_j);
    long total[4] = {0};
    int least[4] = {0};
    int matches[4] = {0};
    #pragma unroll
    for (int own_i = 0; own_i < 4; own_i++) {
        const int local_i = item / 16 * 4 + own_i;
        const int local_j = item % 16;
        if (local_i < i_count && local_j < j_count)
            least[own_i] = INT_MAX;
    }
    const uint k_trips = max(depth, 0);
    for (uint next = 0; next < k_trips + 8; next += 8) {
        // Fetch the next trips' cells in memory order.
        int a_ahead[2] = {0};
        #pragma unroll
        for (int cell = 0; cell < 2; cell++) {
            const int local_i = item / 8 + 2 * cell;
            const int trip = item % 8;
            if (local_i < i_count && next + trip < k_trips) {
                int i = first_i + local_i;
                int k = next + trip;
                a_ahead[cell] = a[i * depth + k];
            }
        }
        short b_ahead[8] = {0};
        #pragma unroll
        for (int cell = 0; cell < 8; cell++) {
            const int local_j = item;
            const int trip = cell;
            if (local_j < j_count && next + trip < k_trips) {
                int k = next + trip;
                int j = first_j + local_j;
                b_ahead[cell] = b[k * n + j];
            }
        }

        // Run the trips that the tiles hold.
        const uint k_done = next - 8;
        const int k_held = next ? min(k_trips - k_done, 8u) : 0;
        #pragma unroll 8
        for (int trip = 0; trip < k_held; trip++) {
            #pragma unroll
            for (int own_i = 0; own_i < 4; own_i++) {
                const int local_i = item / 16 * 4 + own_i;
                const int local_j = item % 16;
                least[own_i] = min(least[own_i], (int)(-((uint)a_tile[trip][local_i] - b_tile[trip][local_j]) + 1));
                total[own_i] += (ulong)(int)((uint)a_tile[trip][local_i] * b_tile[trip][local_j]);
                if (a_tile[trip][local_i] > b_tile[trip][local_j])
                    matches[own_i] += 1u;
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        // Refill the tiles.
        #pragma unroll
        for (int cell = 0; cell < 2; cell++)
            a_tile[item % 8][item / 8 + 2 * cell] = a_ahead[cell];
        #pragma unroll
        for (int cell = 0; cell < 8; cell++)
            b_tile[cell][item] = b_ahead[cell];
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);

    // PoCL may go wrong if a barrier stands alone between tests.
    volatile int spacer = 0;
    #pragma unroll
    for (int own_i = 0; own_i < 4; own_i++) {
        const int local_i = item / 16 * 4 + own_i;
        const int local_j = item % 16;
        if (local_i < i_count && local_j < j_count) {
            int i = first_i + local_i;
            int j = first_j + local_j;
            out[i * n + j] = total[own_i] * 1000 + least[own_i] + matches[own_i];
        }
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
}
