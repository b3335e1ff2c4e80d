// The sizes are loaded, and each new load stays under the guards of the old one.
__kernel void product(__global const float *a, __global const float *b, __global float *c,
                      __constant int *sizes)
{
    int col = get_global_id(0), row = get_global_id(1);
    if (row >= sizes[0] || col >= sizes[1])
        return;
    float sum = 0;
    for (int k = 0; k < sizes[2]; k++)
        sum += a[row * sizes[2] + k] * b[k * sizes[1] + col];
    c[row * sizes[1] + col] = sum;
}

// Made by clopt from product (checksum 35c91657). Launch product_opt with a global size of (ceil(x
// / 4) * 4, ceil(y / 4), z) in place of (x, y, z) and a local size of (4, 1, 1), whatever it was;
// x % 4 must be 3; y % 4 must be 3.
__kernel __attribute__((reqd_work_group_size(4, 1, 1)))
void product_opt(__global const float *a, __global const float *b, __global float *c,
                      __constant int *sizes)
{
    const size_t old_size_x = get_num_groups(0) * 4 - 1;
    const size_t old_size_y = get_num_groups(1) * 4 - 1;
    __local float a_tile[4][8] __attribute__((aligned(16)));
    __local float b_tile[4][4] __attribute__((aligned(16)));

    // A group takes a block of 4 values of row by 4 values of col.
    const uint item = get_local_id(0);
    const int first_row = (uint)get_global_offset(1) + (uint)get_group_id(1) * 4;
    int row_count = min((int)(old_size_y - get_group_id(1) * 4), 4);
    const int first_col = get_global_offset(0) + get_group_id(0) * 4;
    int col_count = min((int)(old_size_x - get_group_id(0) * 4), 4);
    if (first_row >= sizes[0])
        return;
    row_count = min(row_count, sizes[0] - first_row);
    if (first_col >= sizes[1])
        return;
    col_count = min(col_count, sizes[1] - first_col);
    float sum[4] = {0};
    const uint k_trips = max(sizes[2], 0);
    for (uint next = 0; next < k_trips + 4; next += 4) {
        // Fetch the next trips' cells in memory order.
        float a_ahead[4] = {0};
        #pragma unroll
        for (int cell = 0; cell < 4; cell++) {
            const int local_row = cell;
            const int trip = item;
            if (local_row < row_count && next + trip < k_trips) {
                int row = first_row + local_row;
                int k = next + trip;
                a_ahead[cell] = a[row * sizes[2] + k];
            }
        }
        float b_ahead[4] = {0};
        #pragma unroll
        for (int cell = 0; cell < 4; cell++) {
            const int local_col = item;
            const int trip = cell;
            if (local_col < col_count && next + trip < k_trips) {
                int k = next + trip;
                int col = first_col + local_col;
                b_ahead[cell] = b[k * sizes[1] + col];
            }
        }

        // Run the trips that the tiles hold.
        const uint k_done = next - 4;
        const int k_held = next ? min(k_trips - k_done, 4u) : 0;
        #pragma unroll 4
        for (int trip = 0; trip < k_held; trip++) {
            #pragma unroll
            for (int own_row = 0; own_row < 4; own_row++) {
                const int local_row = item / 4 * 4 + own_row;
                const int local_col = item % 4;
                sum[own_row] += a_tile[trip][local_row] * b_tile[trip][local_col];
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        // Refill the tiles.
        #pragma unroll
        for (int cell = 0; cell < 4; cell++)
            a_tile[item][cell] = a_ahead[cell];
        #pragma unroll
        for (int cell = 0; cell < 4; cell++)
            b_tile[cell][item] = b_ahead[cell];
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
    #pragma unroll
    for (int own_row = 0; own_row < 4; own_row++) {
        const int local_row = item / 4 * 4 + own_row;
        const int local_col = item % 4;
        if (local_row < row_count && local_col < col_count) {
            int row = first_row + local_row;
            int col = first_col + local_col;
            c[row * sizes[1] + col] = sum[own_row];
        }
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
}
