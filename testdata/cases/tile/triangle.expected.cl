// No bound on the column but the row's: a copy must not reach past the last one.
__kernel void lower(__global const float *a, __global const float *mean, __global float *out, int n, int depth)
{
    int col = get_global_id(0), row = get_global_id(1);
    if (row >= n || col > row)
        return;
    float sum = 1.0f;
    for (int k = 0; k < depth; k++)
        sum += (a[row * depth + k] - mean[row]) * a[col * depth + k];
    out[row * n + col] = sum;
}

// Made by clopt from lower (checksum 87c74746). Launch lower_opt with a global size of (ceil(x /
// 32) * 16, ceil(y / 16), z) in place of (x, y, z) and a local size of (16, 1, 1), whatever it
// was; x % 32 must be 8; y % 16 must be 8.
__kernel __attribute__((reqd_work_group_size(16, 1, 1)))
void lower_opt(__global const float *a, __global const float *mean, __global float *out, int n, int depth)
{
    const size_t old_size_x = get_num_groups(0) * 32 - 24;
    const size_t old_size_y = get_num_groups(1) * 16 - 8;
    __local char row_is_live[16];
    __local char col_is_live[32];
    __local float a_tile[8][20] __attribute__((aligned(16)));
    __local float mean_tile[16] __attribute__((aligned(16)));
    __local float a_tile2[8][36] __attribute__((aligned(16)));

    // A group takes a block of 16 values of row by 32 values of col.
    const uint item = get_local_id(0);
    const int first_row = get_global_offset(1) + get_group_id(1) * 16;
    int row_count = min((int)(old_size_y - get_group_id(1) * 16), 16);
    const int first_col = get_global_offset(0) + get_group_id(0) * 32;
    int col_count = min((int)(old_size_x - get_group_id(0) * 32), 32);
    if (first_row >= n)
        return;
    row_count = min(row_count, n - first_row);

    // Note where the block has work to do.
    for (int local_row = item; local_row < 16; local_row += 16) {
        int is_live = 0;
        for (int local_col = col_count - 1; local_col >= 0 && !is_live; local_col--)
            if (local_row < row_count && local_col < col_count) {
                int col = first_col + local_col;
                int row = first_row + local_row;
                if (col <= row)
                    is_live = 1;
            }
        row_is_live[local_row] = is_live;
    }
    for (int local_col = item; local_col < 32; local_col += 16) {
        int is_live = 0;
        for (int local_row = row_count - 1; local_row >= 0 && !is_live; local_row--)
            if (local_row < row_count && local_col < col_count) {
                int col = first_col + local_col;
                int row = first_row + local_row;
                if (col <= row)
                    is_live = 1;
            }
        col_is_live[local_col] = is_live;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    int is_busy = 0;
    for (int local_col = 0; local_col < col_count && !is_busy; local_col++)
        is_busy = col_is_live[local_col];

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
    if (is_busy) {
        float sum[16][2] = {{0}};
        #pragma unroll
        for (int own_row = 0; own_row < 16; own_row++) {
            #pragma unroll
            for (int own_col = 0; own_col < 2; own_col++) {
                const int local_row = item / 16 * 4 + own_row % 4 + own_row / 4 * 4;
                const int local_col = item % 16 * 2 + own_col;
                if (local_row < row_count && local_col < col_count) {
                    int col = first_col + local_col;
                    int row = first_row + local_row;
                    if (col <= row)
                        sum[own_row][own_col] = 1.0f;
                }
            }
        }
        const uint k_trips = max(depth, 0);
        for (uint next = 0; next < k_trips + 8; next += 8) {
            // Fetch the next trips' cells in memory order.
            float a_ahead[8] = {0};
            #pragma unroll
            for (int cell = 0; cell < 8; cell++) {
                const int local_row = item / 8 + 2 * cell;
                const int trip = item % 8;
                if (row_is_live[local_row] && next + trip < k_trips) {
                    int row = first_row + local_row;
                    int k = next + trip;
                    a_ahead[cell] = a[row * depth + k];
                }
            }
            float mean_ahead = 0;
            {
                const int local_row = item;
                if (row_is_live[local_row] && next < k_trips) {
                    int row = first_row + local_row;
                    mean_ahead = mean[row];
                }
            }
            float a_ahead2[16] = {0};
            #pragma unroll
            for (int cell = 0; cell < 16; cell++) {
                const int local_col = item / 8 + 2 * cell;
                const int trip = item % 8;
                if (col_is_live[local_col] && next + trip < k_trips) {
                    int col = first_col + local_col;
                    int k = next + trip;
                    a_ahead2[cell] = a[col * depth + k];
                }
            }

            // Run the trips that the tiles hold.
            const uint k_done = next - 8;
            const int k_held = next ? min(k_trips - k_done, 8u) : 0;
            #pragma unroll 8
            for (int trip = 0; trip < k_held; trip++) {
                #pragma unroll
                for (int own_row = 0; own_row < 16; own_row++) {
                    #pragma unroll
                    for (int own_col = 0; own_col < 2; own_col++) {
                        const int local_row = item / 16 * 4 + own_row % 4 + own_row / 4 * 4;
                        const int local_col = item % 16 * 2 + own_col;
                        sum[own_row][own_col] += (a_tile[trip][local_row] - mean_tile[local_row]) * a_tile2[trip][local_col];
                    }
                }
            }
            barrier(CLK_LOCAL_MEM_FENCE);

            // Refill the tiles.
            #pragma unroll
            for (int cell = 0; cell < 8; cell++)
                a_tile[item % 8][item / 8 + 2 * cell] = a_ahead[cell];
            mean_tile[item] = mean_ahead;
            #pragma unroll
            for (int cell = 0; cell < 16; cell++)
                a_tile2[item % 8][item / 8 + 2 * cell] = a_ahead2[cell];
            barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        }

        // Without this, PoCL may give a whole group one answer to a test.
        barrier(CLK_LOCAL_MEM_FENCE);
        #pragma unroll
        for (int own_row = 0; own_row < 16; own_row++) {
            #pragma unroll
            for (int own_col = 0; own_col < 2; own_col++) {
                const int local_row = item / 16 * 4 + own_row % 4 + own_row / 4 * 4;
                const int local_col = item % 16 * 2 + own_col;
                if (local_row < row_count && local_col < col_count) {
                    int col = first_col + local_col;
                    int row = first_row + local_row;
                    if (col <= row)
                        out[row * n + col] = sum[own_row][own_col];
                }
            }
        }

        // Without this, PoCL may give a whole group one answer to a test.
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
