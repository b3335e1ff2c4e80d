// The distance between the two subscripts has the outer counter as a factor.
// Rewritten by clopt: tile, replay.
__kernel void k(__global int *cells, int n, int m) {
    __local int cells_tile[256] __attribute__((aligned(16)));
    if (get_local_size(0) == 256 && get_work_dim() <= 1 && (long)m * n < 2 * (long)m) {
        // Under the host's launch, its groups play groups of 256: spare ones do nothing, and too
        // few take turns.
        const size_t member = get_local_id(0);
        const size_t groups_x = (get_global_size(0) + 7) / 8;
        for (size_t group = get_group_id(0); group < groups_x; group += get_num_groups(0)) {
            // A group takes a block of 8 values of x.
            const uint item = member;
            int x_count = min((int)(get_global_size(0) - group * 8), 8);
            for (int j = 0; j < n; j++) {
                barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
                const uint k2_trips = max(m, 0);
                for (uint next = 0; next < k2_trips + 256; next += 256) {
                    // Fetch the next trips' cells in memory order.
                    int cells_ahead = 0;
                    {
                        const int trip = item;
                        if (next + trip < k2_trips) {
                            int k2 = next + trip;
                            cells_ahead = cells[n * m + k2 - j];
                        }
                    }

                    // Run the trips that the tiles hold.
                    const uint k2_done = next - 256;
                    const int k2_held = next ? min(k2_trips - k2_done, 256u) : 0;
                    {
                        const int local_x = item;
                        if (local_x < x_count) {
                            #pragma unroll 32
                            for (int trip = 0; trip < k2_held; trip++) {
                                int k2 = k2_done + trip;
                                cells[j * k2] += cells_tile[trip];
                            }
                        }
                    }
                    barrier(CLK_LOCAL_MEM_FENCE);

                    // Refill the tiles.
                    cells_tile[item] = cells_ahead;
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
            for (int j = 0; j < n; j++)
                for (int k = 0; k < m; k++)
                    cells[j * k] += cells[n * m + k - j];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
