// Rewritten by clopt: tile, replay.
__kernel void blur(__global const float *src, __constant float *weights, __global float *dst,
                   int width, int height, int radius)
{
    __local float src_tile[26][26];
    if (get_local_size(0) * get_local_size(1) == 64 && get_local_size(0) > 1 &&
        get_work_dim() <= 2 &&
        ((int)-(uint)radius <= radius ? (ulong)radius - (int)-(uint)radius + 1 : 0) - 1 <= 18) {
        // Under the host's launch, its groups play groups of 64: spare ones do nothing, and too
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
            if (first_x >= width)
                continue;
            x_count = min(x_count, width - first_x);
            if (first_y >= height)
                continue;
            y_count = min(y_count, height - first_y);

            // Copy the block's cells and their border.
            const int dy_trips = -radius <= radius ? (ulong)radius - -radius + 1 : 0;
            const int dx_trips = -radius <= radius ? (ulong)radius - -radius + 1 : 0;
            for (int tile_y = item / 8; tile_y < y_count + dy_trips - 1; tile_y += 8)
                for (int tile_x = item % 8; tile_x < x_count + dx_trips - 1; tile_x += 8) {
                    const int local_x = max(tile_x - dx_trips + 1, 0);
                    int x = first_x + local_x;
                    int dx = -radius + (dx_trips - 1 - (tile_x - local_x));
                    if (x - dx >= 0 && x - dx < width) {
                        const int local_y = max(tile_y - dy_trips + 1, 0);
                        int y = first_y + local_y;
                        int dy = -radius + (tile_y - local_y);
                        int row = clamp(y + dy, 0, height - 1);
                        src_tile[tile_y][tile_x] = src[row * width + x - dx];
                    }
                }
            barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
            const int local_y = item / 8;
            const int local_x = item % 8;
            if (local_y < y_count && local_x < x_count) {
                float sum = 0.0f;
                int y = first_y + local_y;
                int x = first_x + local_x;
                for (int dy = -radius; dy <= radius; dy++) {
                    for (int dx = -radius; dx <= radius; dx++)
                        if (x - dx >= 0 && x - dx < width)
                            sum += weights[abs(dx)] *
                                   src_tile[local_y + (dy + radius)][local_x + (dx_trips - 1 - (dx + radius))];
                }
                dst[y * width + x] = sum;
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
            int x = get_global_id(0), y = get_global_id(1);
            if (x >= width || y >= height)
                goto done;
            float sum = 0.0f;
            for (int dy = -radius; dy <= radius; dy++) {
                int row = clamp(y + dy, 0, height - 1);
                for (int dx = -radius; dx <= radius; dx++)
                    if (x - dx >= 0 && x - dx < width)
                        sum += weights[abs(dx)] * src[row * width + x - dx];
            }
            dst[y * width + x] = sum;
        }
        done:;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
