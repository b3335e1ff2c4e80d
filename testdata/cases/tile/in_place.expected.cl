// Rewritten by clopt: tile, replay.
__kernel void project(__global float *a, __global float *r, __global const float *q, int first, int rows, int cols)
{
    __local char j_is_live[8];
    __local float q_tile[16] __attribute__((aligned(16)));
    __local float a_tile[16][8] __attribute__((aligned(16)));
    __local float a_tile2[16][8] __attribute__((aligned(16)));
    __local float q_tile2[16] __attribute__((aligned(16)));
    if (get_local_size(0) == 16 && get_work_dim() <= 1 &&
        (long)first + (long)(get_global_offset(0) + get_global_size(0)) <= 2147483648L &&
        cols >= 1 &&
        (long)cols + 2147483648L >=
            (long)first + (long)cols * rows + (long)(get_global_offset(0) + get_global_size(0)) &&
        ((size_t)q - (size_t)r - 4 * (size_t)first) / 4 >=
            get_global_offset(0) + get_global_size(0) &&
        ((size_t)r - (size_t)q + 4 * (size_t)first) / 4 >= (size_t)rows &&
        ((size_t)a - (size_t)r) / 4 >= get_global_offset(0) + get_global_size(0) &&
        ((size_t)r - (size_t)a) / 4 >=
            (ulong)cols * rows - cols + (ulong)(get_global_offset(0) + get_global_size(0)) &&
        ((size_t)q - (size_t)a - 4 * (size_t)first) / 4 >=
            (ulong)cols * rows - cols + (ulong)(get_global_offset(0) + get_global_size(0)) &&
        ((size_t)a - (size_t)q + 4 * (size_t)first) / 4 >= (size_t)rows) {
        // Under the host's launch, its groups play groups of 16: spare ones do nothing, and too
        // few take turns.
        const size_t member = get_local_id(0);
        const size_t groups_x = (get_global_size(0) + 7) / 8;
        for (size_t group = get_group_id(0); group < groups_x; group += get_num_groups(0)) {
            // A group takes a block of 8 values of j.
            const uint item = member;
            const int first_j = get_global_offset(0) + group * 8;
            int j_count = min((int)(get_global_size(0) - group * 8), 8);

            // Note where the block has work to do.
            for (int local_j = item; local_j < 8; local_j += 16) {
                int is_live = 0;
                if (local_j < j_count) {
                    int j = (size_t)(first_j + local_j) + first;
                    if (j < cols)
                        is_live = 1;
                }
                j_is_live[local_j] = is_live;
            }
            barrier(CLK_LOCAL_MEM_FENCE);
            int is_busy = 0;
            for (int local_j = 0; local_j < j_count && !is_busy; local_j++)
                is_busy = j_is_live[local_j];

            // Without this, PoCL may give a whole group one answer to a test.
            barrier(CLK_LOCAL_MEM_FENCE);
            if (is_busy) {
                float r_value = 0;
                {
                    const int local_j = item;
                    if (local_j < j_count) {
                        int j = (size_t)(first_j + local_j) + first;
                        if (j < cols) {
                            r[j] = 0.0f;
                            if (rows > 0)
                                r_value = r[j];
                        }
                    }
                }
                barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
                const uint i_trips = max(rows, 0);
                for (uint next = 0; next < i_trips + 16; next += 16) {
                    // Fetch the next trips' cells in memory order.
                    float q_ahead = 0;
                    {
                        const int trip = item;
                        if (next + trip < i_trips) {
                            int i = next + trip;
                            q_ahead = q[i];
                        }
                    }
                    float a_ahead[8] = {0};
                    #pragma unroll
                    for (int cell = 0; cell < 8; cell++) {
                        const int local_j = item % 8;
                        const int trip = item / 8 + 2 * cell;
                        if (j_is_live[local_j] && next + trip < i_trips) {
                            int i = next + trip;
                            int j = (size_t)(first_j + local_j) + first;
                            a_ahead[cell] = a[i * cols + j];
                        }
                    }

                    // Run the trips that the tiles hold.
                    const uint i_done = next - 16;
                    const int i_held = next ? min(i_trips - i_done, 16u) : 0;
                    {
                        const int local_j = item;
                        if (local_j < j_count) {
                            int j = (size_t)(first_j + local_j) + first;
                            if (j < cols) {
                                #pragma unroll 16
                                for (int trip = 0; trip < i_held; trip++)
                                    r_value += q_tile[trip] * a_tile[trip][local_j];
                            }
                        }
                    }
                    barrier(CLK_LOCAL_MEM_FENCE);

                    // Refill the tiles.
                    q_tile[item] = q_ahead;
                    #pragma unroll
                    for (int cell = 0; cell < 8; cell++)
                        a_tile[item / 8 + 2 * cell][item % 8] = a_ahead[cell];
                    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
                }

                // Without this, PoCL may give a whole group one answer to a test.
                barrier(CLK_LOCAL_MEM_FENCE);

                // PoCL may go wrong if a barrier stands alone between tests.
                volatile int spacer = 0;
                float r_value2 = 0;
                {
                    const int local_j = item;
                    if (local_j < j_count) {
                        int j = (size_t)(first_j + local_j) + first;
                        if (j < cols) {
                            if (rows > 0)
                                r[j] = r_value;
                            if (rows > 0)
                                r_value2 = r[j];
                        }
                    }
                }
                barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
                const uint i2_trips = max(rows, 0);
                for (uint next2 = 0; next2 < i2_trips + 16; next2 += 16) {
                    // Fetch the next trips' cells in memory order.
                    float a_ahead2[8] = {0};
                    #pragma unroll
                    for (int cell = 0; cell < 8; cell++) {
                        const int local_j = item % 8;
                        const int trip = item / 8 + 2 * cell;
                        if (j_is_live[local_j] && next2 + trip < i2_trips) {
                            int i2 = next2 + trip;
                            int j = (size_t)(first_j + local_j) + first;
                            a_ahead2[cell] = a[i2 * cols + j];
                        }
                    }
                    float q_ahead2 = 0;
                    {
                        const int trip = item;
                        if (next2 + trip < i2_trips) {
                            int i2 = next2 + trip;
                            q_ahead2 = q[i2];
                        }
                    }

                    // Run the trips that the tiles hold.
                    const uint i2_done = next2 - 16;
                    const int i2_held = next2 ? min(i2_trips - i2_done, 16u) : 0;
                    {
                        const int local_j = item;
                        if (local_j < j_count) {
                            int j = (size_t)(first_j + local_j) + first;
                            if (j < cols) {
                                #pragma unroll 16
                                for (int trip = 0; trip < i2_held; trip++)
                                    a_tile2[trip][local_j] -= q_tile2[trip] * r_value2;
                            }
                        }
                    }
                    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

                    // Store the results in memory order.
                    #pragma unroll
                    for (int cell = 0; cell < 8; cell++) {
                        const int local_j = item % 8;
                        const int trip = item / 8 + 2 * cell;
                        if (j_is_live[local_j] && trip < i2_held) {
                            int i2 = i2_done + trip;
                            int j = (size_t)(first_j + local_j) + first;
                            a[i2 * cols + j] = a_tile2[trip][local_j];
                        }
                    }

                    // Refill the tiles.
                    #pragma unroll
                    for (int cell = 0; cell < 8; cell++)
                        a_tile2[item / 8 + 2 * cell][item % 8] = a_ahead2[cell];
                    q_tile2[item] = q_ahead2;
                    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
                }
            }
            barrier(CLK_LOCAL_MEM_FENCE);
        }
    } else {
        // The original code. Its two barriers guard no data: without them, PoCL runs a work-item
        // twice in groups that are 1 wide.
        barrier(CLK_LOCAL_MEM_FENCE);

        // Always true, but it keeps PoCL from adding barriers to loops.
        if (get_global_id(0) - get_global_offset(0) < get_global_size(0)) {
            int j = get_global_id(0) + first;
            if (j < cols) {
                r[j] = 0.0f;
                for (int i = 0; i < rows; i++)
                    r[j] += q[i] * a[i * cols + j];
                for (int i = 0; i < rows; i++)
                    a[i * cols + j] -= q[i] * r[j];
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
