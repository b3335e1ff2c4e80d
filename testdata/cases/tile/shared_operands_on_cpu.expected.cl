// Rewritten by clopt: tile, replay.
__kernel void distances(__global const float *p, __global const float *q, __global float *out,
                        int rows, int cols, int dims)
{
    __local float sum[64][64];
    __local float p_tile[16][64] __attribute__((aligned(16)));
    __local float q_tile[16][64] __attribute__((aligned(16)));

    // Under the host's launch, its groups play groups of 1: spare ones do nothing, and too few
    // take turns.
    const size_t groups_x = (get_global_size(0) + 63) / 64;
    const size_t groups_y = (get_global_size(1) + 63) / 64;
    const ulong groups = (ulong)groups_x * groups_y * get_global_size(2);
    const ulong host_group = ((ulong)get_group_id(2) * get_num_groups(1) + get_group_id(1)) *
                                 get_num_groups(0) +
                             get_group_id(0);
    const ulong spacing =
            max((ulong)get_num_groups(0) * get_num_groups(1) * get_num_groups(2) / groups, 1UL);
    if (host_group % spacing != 0)
        return;
    if ((get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) +
        get_local_id(0) != 0)
        return;
    for (ulong group = host_group / spacing; group < groups;
         group += (ulong)get_num_groups(0) * get_num_groups(1) * get_num_groups(2)) {
        const size_t group_x = group % groups_x;
        const size_t group_y = group / groups_x % groups_y;
        const int first_row = get_global_offset(0) + group_x * 64;
        int row_count = min((int)(get_global_size(0) - group_x * 64), 64);
        const int first_col = get_global_offset(1) + group_y * 64;
        int col_count = min((int)(get_global_size(1) - group_y * 64), 64);
        if (first_row >= rows)
            continue;
        row_count = min(row_count, rows - first_row);
        if (first_col >= cols)
            continue;
        col_count = min(col_count, cols - first_col);
        for (int local_row = 0; local_row < 64; local_row++)
            for (int local_col = 0; local_col < 64; local_col++)
                sum[local_row][local_col] = 0;
        const uint k_trips = max(dims, 0);
        for (uint k_done = 0; k_done < k_trips; k_done += 16) {
            const int k_held = min(k_trips - k_done, 16u);

            // Fill the tiles in memory order.
            for (int local_row = 0; local_row < 64; local_row++)
                for (int trip = 0; trip < 16; trip++) {
                    p_tile[trip][local_row] = 0;
                    if (local_row < row_count && trip < k_held) {
                        int row = first_row + local_row;
                        int k = k_done + trip;
                        p_tile[trip][local_row] = p[row * dims + k];
                    }
                }
            for (int trip = 0; trip < 16; trip++)
                for (int local_col = 0; local_col < 64; local_col++) {
                    q_tile[trip][local_col] = 0;
                    if (local_col < col_count && trip < k_held) {
                        int k = k_done + trip;
                        int col = first_col + local_col;
                        q_tile[trip][local_col] = q[k * cols + col];
                    }
                }

            // Run the trips that the tiles hold.
            for (int local_row = 0; local_row < 64; local_row++)
                for (int trip = 0; trip < k_held; trip++)
                    for (int local_col = 0; local_col < 64; local_col++) {
                        float d = p_tile[trip][local_row] - q_tile[trip][local_col];
                        sum[local_row][local_col] += d * d;
                    }
        }
        for (int local_row = 0; local_row < 64; local_row++)
            for (int local_col = 0; local_col < 64; local_col++)
                if (local_row < row_count && local_col < col_count) {
                    int row = first_row + local_row;
                    int col = first_col + local_col;
                    out[row * cols + col] = sum[local_row][local_col];
                }
    }
}
