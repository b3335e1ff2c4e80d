// In groups that are 1 wide, PoCL runs the first work-item twice up to a test around a barrier.
// Rewritten by clopt: tile, replay.
__kernel void k(__global const int *a, __global int *total, int n, int m) {
    __local int a_tile[4][12] __attribute__((aligned(16)));
    __local int a_tile2[4][12] __attribute__((aligned(16)));
    if (get_local_size(0) * get_local_size(1) == 32 && get_local_size(0) > 1 &&
        get_work_dim() <= 2) {
        // Under the host's launch, its groups play groups of 32: spare ones do nothing, and too
        // few take turns.
        const size_t member = get_local_id(1) * get_local_size(0) + get_local_id(0);
        const size_t groups_x = (get_global_size(0) + 7) / 8;
        const size_t groups_y = (get_global_size(1) + 7) / 8;
        const ulong groups = (ulong)groups_x * groups_y;
        for (ulong group = (ulong)get_group_id(1) * get_num_groups(0) + get_group_id(0);
             group < groups; group += (ulong)get_num_groups(0) * get_num_groups(1)) {
            const size_t group_x = group % groups_x;
            const size_t group_y = group / groups_x;

            // A group takes a block of 8 values of y by 8 values of x.
            const uint item = member;
            const int first_y = get_global_offset(1) + group_y * 8;
            int y_count = min((int)(get_global_size(1) - group_y * 8), 8);
            const int first_x = get_global_offset(0) + group_x * 8;
            int x_count = min((int)(get_global_size(0) - group_x * 8), 8);
            if (first_x >= n)
                continue;
            x_count = min(x_count, n - first_x);
            if (first_y >= n)
                continue;
            y_count = min(y_count, n - first_y);
            int sum[2] = {0};
            const uint j_trips = max(m, 0);
            for (uint next = 0; next < j_trips + 4; next += 4) {
                // Fetch the next trips' cells in memory order.
                int a_ahead = 0;
                {
                    const int local_y = item / 4;
                    const int trip = item % 4;
                    if (local_y < y_count && next + trip < j_trips) {
                        const int y = first_y + local_y;
                        int j = next + trip;
                        a_ahead = a[y * m + j];
                    }
                }
                int a_ahead2 = 0;
                {
                    const int local_x = item / 4;
                    const int trip = item % 4;
                    if (local_x < x_count && next + trip < j_trips) {
                        const int x = first_x + local_x;
                        int j = next + trip;
                        a_ahead2 = a[x * m + j];
                    }
                }

                // Run the trips that the tiles hold.
                const uint j_done = next - 4;
                const int j_held = next ? min(j_trips - j_done, 4u) : 0;
                #pragma unroll 4
                for (int trip = 0; trip < j_held; trip++) {
                    #pragma unroll
                    for (int own_y = 0; own_y < 2; own_y++) {
                        const int local_y = item / 8 * 2 + own_y;
                        const int local_x = item % 8;
                        sum[own_y] += (uint)a_tile[trip][local_y] * a_tile2[trip][local_x];
                    }
                }
                barrier(CLK_LOCAL_MEM_FENCE);

                // Refill the tiles.
                a_tile[item % 4][item / 4] = a_ahead;
                a_tile2[item % 4][item / 4] = a_ahead2;
                barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
            }

            // Without this, PoCL may give a whole group one answer to a test.
            barrier(CLK_LOCAL_MEM_FENCE);
            #pragma unroll
            for (int own_y = 0; own_y < 2; own_y++) {
                const int local_y = item / 8 * 2 + own_y;
                const int local_x = item % 8;
                if (local_y < y_count && local_x < x_count) {
                    const int y = first_y + local_y;
                    const int x = first_x + local_x;
                    total[y * n + x] += sum[own_y];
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
            const int x = get_global_id(0), y = get_global_id(1);
            if (x >= n || y >= n)
                goto done;
            int sum = 0;
            for (int j = 0; j < m; j++)
                sum += a[y * m + j] * a[x * m + j];
            total[y * n + x] += sum;
        }
        done:;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
