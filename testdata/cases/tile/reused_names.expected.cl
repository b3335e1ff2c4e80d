// Declarations that come later must not take the place of earlier ones of the same name.
__kernel void count_above(__global const float *a, __global int *out, int n)
{
    int row = get_global_id(0);
    if (row >= n)
        return;
    int count = 0;
    for (int j = 0; j < 2; j++) {
        float level = a[row + j] * 0.37f;
        for (int k = 0; k < n; k++)
            count += step(level, a[row * n + k]);
    }
    int level = n + 1, j = 2 * row, step = 3;
    out[j] = count + level * step;
}

// Made by clopt from count_above (checksum 35f4ba2b). Launch count_above_opt with a global size of
// (x / 8 * 8, y, z) in place of (x, y, z) and a local size of (8, 1, 1), whatever it was; the old
// sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(8, 1, 1)))
void count_above_opt(__global const float *a, __global int *out, int n)
{
    const size_t old_size_x = get_num_groups(0) * 8;
    __local float a_tile[8][9];

    // A group takes a block of 8 values of row.
    const uint item = get_local_id(0);
    const int first_row = get_global_offset(0) + get_group_id(0) * 8;
    int row_count = min((int)(old_size_x - get_group_id(0) * 8), 8);
    if (first_row >= n)
        return;
    row_count = min(row_count, n - first_row);
    int count = 0;
    for (int j = 0; j < 2; j++) {
        float level = 0;
        {
            const int local_row = item;
            if (local_row < row_count) {
                int row = first_row + local_row;
                level = a[row + j] * 0.37f;
            }
        }
        const uint k_trips = max(n, 0);
        for (uint next = 0; next < k_trips + 8; next += 8) {
            // Fetch the next trips' cells in memory order.
            float a_ahead[8] = {0};
            #pragma unroll
            for (int cell = 0; cell < 8; cell++) {
                const int local_row = cell;
                const int trip = item;
                if (local_row < row_count && next + trip < k_trips) {
                    int row = first_row + local_row;
                    int k = next + trip;
                    a_ahead[cell] = a[row * n + k];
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
                        count += step(level, a_tile[local_row][trip]);
                }
            }
            barrier(CLK_LOCAL_MEM_FENCE);

            // Refill the tiles.
            #pragma unroll
            for (int cell = 0; cell < 8; cell++)
                a_tile[cell][item] = a_ahead[cell];
            barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        }

        // Without this, PoCL may give a whole group one answer to a test.
        barrier(CLK_LOCAL_MEM_FENCE);

        // PoCL may go wrong if a barrier stands alone between tests.
        volatile int spacer = 0;
    }
    const int local_row = item;
    if (local_row < row_count) {
        int row = first_row + local_row;
        int j2 = 2 * row;
        int level2 = n + 1;
        int step2 = 3;
        out[j2] = count + level2 * step2;
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
}
