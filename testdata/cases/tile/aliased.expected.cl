// With one buffer for both, each trip loads what the last one stored.
__kernel void shift(__global const int *src, __global int *dst, int width)
{
    int y = get_global_id(0);
    for (int x = 0; x < width - 1; x++)
        dst[y * width + x + 1] = src[y * width + x] + 1;
}

// Made by clopt from shift (checksum d8fe40a5). Launch shift_opt with a global size of (x / 8 *
// 16, y, z) in place of (x, y, z) and a local size of (16, 1, 1), whatever it was; the old sizes
// must divide evenly.
__kernel __attribute__((reqd_work_group_size(16, 1, 1)))
void shift_opt(__global const int *src, __global int *dst, int width)
{
    __local int dst_tile[8][65];
    __local int src_tile[8][65];
    const size_t old_size_x = get_num_groups(0) * 8;
    if (((size_t)src - (size_t)dst - 4) / 4 >=
        (ulong)(get_global_offset(0) + old_size_x) * width - 1 &&
        ((size_t)dst - (size_t)src + 4) / 4 >=
            (ulong)(get_global_offset(0) + old_size_x) * width - 1) {
        // A group takes a block of 8 values of y.
        const uint item = get_local_id(0);
        const int first_y = get_global_offset(0) + get_group_id(0) * 8;
        int y_count = min((int)(old_size_x - get_group_id(0) * 8), 8);
        const uint x_trips = max(width - 1, 0);
        for (uint next = 0; next < x_trips + 64; next += 64) {
            // Fetch the next trips' cells in memory order.
            int src_ahead[32] = {0};
            #pragma unroll
            for (int cell = 0; cell < 32; cell++) {
                const int local_y = cell / 4;
                const int trip = item + 16 * (cell % 4);
                if (local_y < y_count && next + trip < x_trips) {
                    int y = first_y + local_y;
                    int x = next + trip;
                    src_ahead[cell] = src[y * width + x];
                }
            }

            // Run the trips that the tiles hold.
            const uint x_done = next - 64;
            const int x_held = next ? min(x_trips - x_done, 64u) : 0;
            {
                const int local_y = item;
                if (local_y < y_count) {
                    #pragma unroll 32
                    for (int trip = 0; trip < x_held; trip++)
                        dst_tile[local_y][trip] = src_tile[local_y][trip] + 1;
                }
            }
            barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

            // Store the results in memory order.
            #pragma unroll
            for (int cell = 0; cell < 32; cell++) {
                const int local_y = cell / 4;
                const int trip = item + 16 * (cell % 4);
                if (local_y < y_count && trip < x_held) {
                    int y = first_y + local_y;
                    int x = x_done + trip;
                    dst[y * width + x + 1] = dst_tile[local_y][trip];
                }
            }

            // Refill the tiles.
            #pragma unroll
            for (int cell = 0; cell < 32; cell++)
                src_tile[cell / 4][item + 16 * (cell % 4)] = src_ahead[cell];
            barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        }
    } else {
        for (size_t old_item = get_local_id(0); old_item < 8; old_item += 16) {
            const size_t id_x = get_group_id(0) * 8 + old_item % 8;
            int y = id_x + get_global_offset(0);
            for (int x = 0; x < width - 1; x++)
                dst[y * width + x + 1] = src[y * width + x] + 1;
        }
    }
}
