// The counter starts at the row. Each trip sets `cell` anew, but `last` passes from trip to trip.
__kernel void flat_rows(__global const int *a, __global int *sums, int n)
{
    int row, k, cell, last = 7, sum = 0;
    row = get_global_id(0);
    for (k = row * n; k < (row + 1) * n; k++) {
        cell = k + 1;
        if (k & 1)
            last = a[cell];
        sum += a[cell] * last;
    }
    sums[row] = sum;
}

// Made by clopt from flat_rows (checksum 3df58d15). Launch flat_rows_opt with a global size of
// (ceil(x / 8) * 16, y, z) in place of (x, y, z) and a local size of (16, 1, 1), whatever it was;
// x % 8 must be 4.
__kernel __attribute__((reqd_work_group_size(16, 1, 1)))
void flat_rows_opt(__global const int *a, __global int *sums, int n)
{
    const size_t old_size_x = get_num_groups(0) * 8 - 4;
    __local int a_tile[8][9];

    // A group takes a block of 8 values of row.
    const uint item = get_local_id(0);
    const int first_row = get_global_offset(0) + get_group_id(0) * 8;
    int row_count = min((int)(old_size_x - get_group_id(0) * 8), 8);
    int last = 0;
    int sum = 0;
    {
        const int local_row = item;
        if (local_row < row_count)
            last = 7;
    }
    const uint k2_trips = max(n, 0);
    for (uint next = 0; next < k2_trips + 8; next += 8) {
        // Fetch the next trips' cells in memory order.
        int a_ahead[4] = {0};
        #pragma unroll
        for (int cell2 = 0; cell2 < 4; cell2++) {
            const int local_row = item / 8 + 2 * cell2;
            const int trip = item % 8;
            if (local_row < row_count && next + trip < k2_trips) {
                int row = first_row + local_row;
                int k2 = next + trip;
                int k = row * n + k2;
                int cell = k + 1;
                a_ahead[cell2] = a[cell];
            }
        }

        // Run the trips that the tiles hold.
        const uint k2_done = next - 8;
        const int k2_held = next ? min(k2_trips - k2_done, 8u) : 0;
        {
            const int local_row = item;
            if (local_row < row_count) {
                #pragma unroll 8
                for (int trip = 0; trip < k2_held; trip++) {
                    int row = first_row + local_row;
                    int k2 = k2_done + trip;
                    int k = row * n + k2;
                    if (k & 1)
                        last = a_tile[local_row][trip];
                    sum += a_tile[local_row][trip] * last;
                }
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        // Refill the tiles.
        #pragma unroll
        for (int cell2 = 0; cell2 < 4; cell2++)
            a_tile[item / 8 + 2 * cell2][item % 8] = a_ahead[cell2];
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
