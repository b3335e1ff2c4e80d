// Rewritten by clopt: tile, replay.
__kernel void distances(__global const float *p, __global const float *q, __global float *out,
                        int rows, int cols, int dims)
{
    __local float p_tile[8][20] __attribute__((aligned(16)));
    __local float q_tile[8][32] __attribute__((aligned(16)));
    if (get_local_size(0) * get_local_size(1) == 16 && get_local_size(0) > 1 &&
        get_work_dim() <= 2) {
        // Under the host's launch, its groups play groups of 16: spare ones do nothing, and too
        // few take turns.
        const size_t member = get_local_id(1) * get_local_size(0) + get_local_id(0);
        const size_t groups_x = (get_global_size(0) + 15) / 16;
        const size_t groups_y = (get_global_size(1) + 31) / 32;
        const ulong groups = (ulong)groups_x * groups_y;
        for (ulong group = (ulong)get_group_id(1) * get_num_groups(0) + get_group_id(0);
             group < groups; group += (ulong)get_num_groups(0) * get_num_groups(1)) {
            const size_t group_x = group % groups_x;
            const size_t group_y = group / groups_x;

            // A group takes a block of 16 values of row by 32 values of col.
            const uint item = member;
            const int first_row = get_global_offset(0) + group_x * 16;
            int row_count = min((int)(get_global_size(0) - group_x * 16), 16);
            const int first_col = get_global_offset(1) + group_y * 32;
            int col_count = min((int)(get_global_size(1) - group_y * 32), 32);
            if (first_row >= rows)
                continue;
            row_count = min(row_count, rows - first_row);
            if (first_col >= cols)
                continue;
            col_count = min(col_count, cols - first_col);
            float sum[16][2] = {{0}};
            const uint k_trips = max(dims, 0);
            for (uint next = 0; next < k_trips + 8; next += 8) {
                // Fetch the next trips' cells in memory order.
                float p_ahead[8] = {0};
                #pragma unroll
                for (int cell = 0; cell < 8; cell++) {
                    const int local_row = item / 8 + 2 * cell;
                    const int trip = item % 8;
                    if (local_row < row_count && next + trip < k_trips) {
                        int row = first_row + local_row;
                        int k = next + trip;
                        p_ahead[cell] = p[row * dims + k];
                    }
                }
                float q_ahead[16] = {0};
                #pragma unroll
                for (int cell = 0; cell < 16; cell++) {
                    const int local_col = item + 16 * (cell % 2);
                    const int trip = cell / 2;
                    if (local_col < col_count && next + trip < k_trips) {
                        int k = next + trip;
                        int col = first_col + local_col;
                        q_ahead[cell] = q[k * cols + col];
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
                            float d = p_tile[trip][local_row] - q_tile[trip][local_col];
                            sum[own_row][own_col] += d * d;
                        }
                    }
                }
                barrier(CLK_LOCAL_MEM_FENCE);

                // Refill the tiles.
                #pragma unroll
                for (int cell = 0; cell < 8; cell++)
                    p_tile[item % 8][item / 8 + 2 * cell] = p_ahead[cell];
                #pragma unroll
                for (int cell = 0; cell < 16; cell++)
                    q_tile[cell / 2][item + 16 * (cell % 2)] = q_ahead[cell];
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
                        int row = first_row + local_row;
                        int col = first_col + local_col;
                        out[row * cols + col] = sum[own_row][own_col];
                    }
                }
            }

            // Without this, PoCL may give a whole group one answer to a test.
            barrier(CLK_LOCAL_MEM_FENCE);
        }
    } else {
        // The original code. Its two barriers guard no data: without them, PoCL runs a work-item
        // twice in groups that are 1 wide.
        barrier(CLK_LOCAL_MEM_FENCE);

        // Always true, but it keeps PoCL from adding barriers to loops.
        if (get_global_id(0) - get_global_offset(0) < get_global_size(0)) {
            int row = get_global_id(0), col = get_global_id(1);
            if (row < rows && col < cols) {
                float sum = 0.0f;
                for (int k = 0; k < dims; k++) {
                    float d = p[row * dims + k] - q[k * cols + col];
                    sum += d * d;
                }
                out[row * cols + col] = sum;
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
