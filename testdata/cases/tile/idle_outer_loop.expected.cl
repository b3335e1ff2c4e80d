// With no rounds, the barriers of the first tiled loop are skipped, and the second needs its own.
__kernel void idle_outer_loop(__global int *a, __global const int *b, __global int *sums, int n,
                              int rounds)
{
    int row = get_global_id(0);
    int sum = 0;
    a[row * n + 3] = row;
    for (int round = 0; round < rounds; round++)
        for (int k = 0; k < n; k++)
            sum += b[row * n + k] * round;
    for (int k = 0; k < n; k++)
        sum += a[row * n + k];
    sums[row] = sum;
}

// Made by clopt from idle_outer_loop (checksum 7580285c). Launch idle_outer_loop_opt with a global
// size of (ceil(x / 8) * 16, y, z) in place of (x, y, z) and a local size of (16, 1, 1), whatever
// it was; x % 8 must be 4.
__kernel __attribute__((reqd_work_group_size(16, 1, 1)))
void idle_outer_loop_opt(__global int *a, __global const int *b, __global int *sums, int n,
                              int rounds)
{
    const size_t old_size_x = get_num_groups(0) * 8 - 4;
    __local int b_tile[8][9];
    __local int a_tile[8][9];

    // A group takes a block of 8 values of row.
    const uint item = get_local_id(0);
    const int first_row = get_global_offset(0) + get_group_id(0) * 8;
    int row_count = min((int)(old_size_x - get_group_id(0) * 8), 8);
    int sum = 0;
    {
        const int local_row = item;
        if (local_row < row_count) {
            int row = first_row + local_row;
            a[row * n + 3] = row;
        }
    }
    for (int round = 0; round < rounds; round++) {
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        const uint k_trips = max(n, 0);
        for (uint next = 0; next < k_trips + 8; next += 8) {
            // Fetch the next trips' cells in memory order.
            int b_ahead[4] = {0};
            #pragma unroll
            for (int cell = 0; cell < 4; cell++) {
                const int local_row = item / 8 + 2 * cell;
                const int trip = item % 8;
                if (local_row < row_count && next + trip < k_trips) {
                    int row = first_row + local_row;
                    int k = next + trip;
                    b_ahead[cell] = b[row * n + k];
                }
            }

            // Run the trips that the tiles hold.
            const uint k_done = next - 8;
            const int k_held = next ? min(k_trips - k_done, 8u) : 0;
            {
                const int local_row = item;
                if (local_row < row_count) {
                    #pragma unroll 8
                    for (int trip = 0; trip < k_held; trip++)
                        sum += b_tile[local_row][trip] * round;
                }
            }
            barrier(CLK_LOCAL_MEM_FENCE);

            // Refill the tiles.
            #pragma unroll
            for (int cell = 0; cell < 4; cell++)
                b_tile[item / 8 + 2 * cell][item % 8] = b_ahead[cell];
            barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    const uint k2_trips = max(n, 0);
    for (uint next2 = 0; next2 < k2_trips + 8; next2 += 8) {
        // Fetch the next trips' cells in memory order.
        int a_ahead[4] = {0};
        #pragma unroll
        for (int cell = 0; cell < 4; cell++) {
            const int local_row = item / 8 + 2 * cell;
            const int trip = item % 8;
            if (local_row < row_count && next2 + trip < k2_trips) {
                int row = first_row + local_row;
                int k2 = next2 + trip;
                a_ahead[cell] = a[row * n + k2];
            }
        }

        // Run the trips that the tiles hold.
        const uint k2_done = next2 - 8;
        const int k2_held = next2 ? min(k2_trips - k2_done, 8u) : 0;
        {
            const int local_row = item;
            if (local_row < row_count) {
                #pragma unroll 8
                for (int trip = 0; trip < k2_held; trip++)
                    sum += a_tile[local_row][trip];
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        // Refill the tiles.
        #pragma unroll
        for (int cell = 0; cell < 4; cell++)
            a_tile[item / 8 + 2 * cell][item % 8] = a_ahead[cell];
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
    const int local_row = item;
    if (local_row < row_count) {
        int row = first_row + local_row;
        sums[row] = sum;
    }
}
