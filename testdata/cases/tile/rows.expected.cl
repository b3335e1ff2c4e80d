// Neighbouring work-items read a whole row apart.
__kernel void row_sums(__global const float *a, __global float *sums, int rows, int cols)
{
    int row = get_global_id(0);
    if (row >= rows)
        return;
    float sum = 0.0f;
    for (int k = 0; k < cols; k++)
        sum += a[row * cols + k];
    sums[row] = sum;
}

// Made by clopt from row_sums (checksum f68431bc). Launch row_sums_opt with a global size of (x /
// 32 * 256, y, z) in place of (x, y, z) and a local size of (256, 1, 1), whatever it was; the old
// sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void row_sums_opt(__global const float *a, __global float *sums, int rows, int cols)
{
    const size_t old_size_x = get_num_groups(0) * 32;
    __local float a_tile[32][129];

    // A group takes a block of 32 values of row.
    const uint item = get_local_id(0);
    const int first_row = get_global_offset(0) + get_group_id(0) * 32;
    int row_count = min((int)(old_size_x - get_group_id(0) * 32), 32);
    if (first_row >= rows)
        return;
    row_count = min(row_count, rows - first_row);
    float sum = 0;
    const uint k_trips = max(cols, 0);
    for (uint next = 0; next < k_trips + 128; next += 128) {
        // Fetch the next trips' cells in memory order.
        float a_ahead[16] = {0};
        #pragma unroll
        for (int cell = 0; cell < 16; cell++) {
            const int local_row = item / 128 + 2 * cell;
            const int trip = item % 128;
            if (local_row < row_count && next + trip < k_trips) {
                int row = first_row + local_row;
                int k = next + trip;
                a_ahead[cell] = a[row * cols + k];
            }
        }

        // Run the trips that the tiles hold.
        const uint k_done = next - 128;
        const int k_held = next ? min(k_trips - k_done, 128u) : 0;
        {
            const int local_row = item;
            if (local_row < row_count) {
                #pragma unroll 32
                for (int trip = 0; trip < k_held; trip++)
                    sum += a_tile[local_row][trip];
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        // Refill the tiles.
        #pragma unroll
        for (int cell = 0; cell < 16; cell++)
            a_tile[item / 128 + 2 * cell][item % 128] = a_ahead[cell];
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);

    // PoCL may go wrong if a barrier stands alone between tests.
    volatile int spacer = 0;
    const int local_row = item;
    if (local_row < row_count) {
        int row = first_row + local_row;
        sums[row] = sum;
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
}
