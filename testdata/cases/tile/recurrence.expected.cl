// Rewritten by clopt: tile, replay.
__kernel void smooth(__global const float *src, __global float *dst, int width, int height, float decay)
{
    __local float src_tile[8][17];
    __local float dst_tile[8][17];
    if (get_local_size(0) == 16 && get_work_dim() <= 1 &&
        ((size_t)dst - (size_t)src) / 4 >= (ulong)width * height &&
        ((size_t)src - (size_t)dst) / 4 >= (ulong)width * height) {
        // Under the host's launch, its groups play groups of 16: spare ones do nothing, and too
        // few take turns.
        const size_t member = get_local_id(0);
        const size_t groups_x = (get_global_size(0) + 7) / 8;
        for (size_t group = get_group_id(0); group < groups_x; group += get_num_groups(0)) {
            // A group takes a block of 8 values of y.
            const uint item = member;
            const int first_y = get_global_offset(0) + group * 8;
            int y_count = min((int)(get_global_size(0) - group * 8), 8);
            if (first_y >= height)
                continue;
            y_count = min(y_count, height - first_y);
            float state = 0;
            const uint x_trips = max(width, 0);
            for (uint next = 0; next < x_trips + 16; next += 16) {
                // Fetch the next trips' cells in memory order.
                float src_ahead[8] = {0};
                #pragma unroll
                for (int cell = 0; cell < 8; cell++) {
                    const int local_y = cell;
                    const int trip = item;
                    if (local_y < y_count && next + trip < x_trips) {
                        int y = first_y + local_y;
                        __global const float *src2 = src + y * width;
                        int x = next + trip;
                        __global const float *src3 = src2 + x;
                        src_ahead[cell] = *src3;
                    }
                }

                // Run the trips that the tiles hold.
                const uint x_done = next - 16;
                const int x_held = next ? min(x_trips - x_done, 16u) : 0;
                {
                    const int local_y = item;
                    if (local_y < y_count) {
                        #pragma unroll 16
                        for (int trip = 0; trip < x_held; trip++) {
                            state = decay * state + src_tile[local_y][trip];
                            dst_tile[local_y][trip] = state;
                        }
                    }
                }
                barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

                // Store the results in memory order.
                #pragma unroll
                for (int cell = 0; cell < 8; cell++) {
                    const int local_y = cell;
                    const int trip = item;
                    if (local_y < y_count && trip < x_held) {
                        int y = first_y + local_y;
                        __global float *dst2 = dst + y * width;
                        int x = x_done + trip;
                        dst2[x] = dst_tile[local_y][trip];
                    }
                }

                // Refill the tiles.
                #pragma unroll
                for (int cell = 0; cell < 8; cell++)
                    src_tile[cell][item] = src_ahead[cell];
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
            int y = get_global_id(0);
            if (y >= height)
                goto done;
            src += y * width;
            dst += y * width;
            float state = 0.0f;
            for (int x = 0; x < width; x++) {
                state = decay * state + *src++;
                dst[x] = state;
            }
        }
        done:;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
