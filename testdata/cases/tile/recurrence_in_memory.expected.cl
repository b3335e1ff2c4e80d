// Rewritten by clopt: tile, replay.
__kernel void sweep(__global float *x, __global float *b, int n)
{
    __local float x_tile[8][9];
    __local float b_tile[8][9];
    __local float x_tile2[8][9];
    __local float x_tile3[8][9];
    if (get_local_size(0) == 16 && get_work_dim() <= 1 &&
        ((size_t)b - (size_t)x) / 4 >= (ulong)(get_global_offset(0) + get_global_size(0)) * n &&
        ((size_t)x - (size_t)b) / 4 >= (ulong)(get_global_offset(0) + get_global_size(0)) * n &&
        ((size_t)b - (size_t)x) / 4 >= (ulong)(get_global_offset(0) + get_global_size(0)) * n - 1 &&
        ((size_t)x - (size_t)b) / 4 >= (ulong)(get_global_offset(0) + get_global_size(0)) * n - 1) {
        // Under the host's launch, its groups play groups of 16: spare ones do nothing, and too
        // few take turns.
        const size_t member = get_local_id(0);
        const size_t groups_x = (get_global_size(0) + 7) / 8;
        for (size_t group = get_group_id(0); group < groups_x; group += get_num_groups(0)) {
            // A group takes a block of 8 values of row.
            const uint item = member;
            const int first_row = get_global_offset(0) + group * 8;
            int row_count = min((int)(get_global_size(0) - group * 8), 8);
            float x_last = 0;
            float b_last = 0;
            {
                const int local_row = item;
                if (local_row < row_count) {
                    int row = (size_t)(first_row + local_row) - get_global_offset(0);
                    if (n > 1)
                        x_last = x[row * n];
                    if (n > 1)
                        b_last = b[row * n + 1 - 1];
                }
            }
            const uint k_trips = 1 < n ? (uint)n - 1 : 0;
            for (uint next = 0; next < k_trips + 8; next += 8) {
                // Fetch the next trips' cells in memory order.
                float x_ahead[4] = {0};
                #pragma unroll
                for (int cell = 0; cell < 4; cell++) {
                    const int local_row = item / 8 + 2 * cell;
                    const int trip = item % 8;
                    if (local_row < row_count && next + trip < k_trips) {
                        int row = (size_t)(first_row + local_row) - get_global_offset(0);
                        int k = 1 + (next + trip);
                        x_ahead[cell] = x[row * n + k];
                    }
                }
                float b_ahead[4] = {0};
                #pragma unroll
                for (int cell = 0; cell < 4; cell++) {
                    const int local_row = item / 8 + 2 * cell;
                    const int trip = item % 8;
                    if (local_row < row_count && next + trip < k_trips) {
                        int row = (size_t)(first_row + local_row) - get_global_offset(0);
                        int k = 1 + (next + trip);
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
                        for (int trip = 0; trip < k_held; trip++) {
                            x_tile[local_row][trip] = x_tile[local_row][trip] - x_last * b_last;
                            b_tile[local_row][trip] -= 0.5f * b_last;
                            x_last = x_tile[local_row][trip];
                            b_last = b_tile[local_row][trip];
                        }
                    }
                }
                barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

                // PoCL may go wrong if a barrier stands alone between tests.
                volatile int spacer = 0;

                // Store the results in memory order.
                #pragma unroll
                for (int cell = 0; cell < 4; cell++) {
                    const int local_row = item / 8 + 2 * cell;
                    const int trip = item % 8;
                    if (local_row < row_count && trip < k_held) {
                        int row = (size_t)(first_row + local_row) - get_global_offset(0);
                        int k = 1 + (k_done + trip);
                        x[row * n + k] = x_tile[local_row][trip];
                    }
                }
                #pragma unroll
                for (int cell = 0; cell < 4; cell++) {
                    const int local_row = item / 8 + 2 * cell;
                    const int trip = item % 8;
                    if (local_row < row_count && trip < k_held) {
                        int row = (size_t)(first_row + local_row) - get_global_offset(0);
                        int k = 1 + (k_done + trip);
                        b[row * n + k] = b_tile[local_row][trip];
                    }
                }

                // Refill the tiles.
                #pragma unroll
                for (int cell = 0; cell < 4; cell++)
                    x_tile[item / 8 + 2 * cell][item % 8] = x_ahead[cell];
                #pragma unroll
                for (int cell = 0; cell < 4; cell++)
                    b_tile[item / 8 + 2 * cell][item % 8] = b_ahead[cell];
                barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
            }

            // Without this, PoCL may give a whole group one answer to a test.
            barrier(CLK_LOCAL_MEM_FENCE);
            const uint k2_trips = max(n - 2, 0);
            for (uint next2 = 0; next2 < k2_trips + 8; next2 += 8) {
                // Fetch the next trips' cells in memory order.
                float x_ahead2[4] = {0};
                #pragma unroll
                for (int cell = 0; cell < 4; cell++) {
                    const int local_row = item / 8 + 2 * cell;
                    const int trip = item % 8;
                    if (local_row < row_count && next2 + trip < k2_trips) {
                        int row = (size_t)(first_row + local_row) - get_global_offset(0);
                        int k2 = next2 + trip;
                        x_ahead2[cell] = x[row * n + (n - k2 - 2)];
                    }
                }
                float x_ahead3[4] = {0};
                #pragma unroll
                for (int cell = 0; cell < 4; cell++) {
                    const int local_row = item / 8 + 2 * cell;
                    const int trip = item % 8;
                    if (local_row < row_count && next2 + trip < k2_trips) {
                        int row = (size_t)(first_row + local_row) - get_global_offset(0);
                        int k2 = next2 + trip;
                        x_ahead3[cell] = x[row * n + (n - 3 - k2)];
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
                            x_tile2[local_row][trip] = x_tile2[local_row][trip] - x_tile3[local_row][trip];
                    }
                }
                barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

                // PoCL may go wrong if a barrier stands alone between tests.
                volatile int spacer2 = 0;

                // Store the results in memory order.
                #pragma unroll
                for (int cell = 0; cell < 4; cell++) {
                    const int local_row = item / 8 + 2 * cell;
                    const int trip = item % 8;
                    if (local_row < row_count && trip < k2_held) {
                        int row = (size_t)(first_row + local_row) - get_global_offset(0);
                        int k2 = k2_done + trip;
                        x[row * n + (n - k2 - 2)] = x_tile2[local_row][trip];
                    }
                }

                // Refill the tiles.
                #pragma unroll
                for (int cell = 0; cell < 4; cell++)
                    x_tile2[item / 8 + 2 * cell][item % 8] = x_ahead2[cell];
                #pragma unroll
                for (int cell = 0; cell < 4; cell++)
                    x_tile3[item / 8 + 2 * cell][item % 8] = x_ahead3[cell];
                barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
            }
            barrier(CLK_LOCAL_MEM_FENCE);
        }
    } else {
        // The original code. Its two barriers guard no data: without them, PoCL runs a work-item
        // twice in groups that are 1 wide.
        barrier(CLK_LOCAL_MEM_FENCE);

        // Always true, but it keeps PoCL from adding barriers to loops.
        if (get_global_id(0) - get_global_offset(0) < get_global_size(0)) {
            int row = get_group_id(0) * get_local_size(0) + get_local_id(0);
            for (int k = 1; k < n; k++) {
                x[row * n + k] = x[row * n + k] - x[row * n + (k - 1)] * b[row * n + k - 1];
                b[row * n + k] -= 0.5f * b[row * n + k - 1];
            }
            for (int k = 0; k < n - 2; k++)
                x[row * n + (n - k - 2)] = x[row * n + (n - 2 - k)] - x[row * n + (n - 3 - k)];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
