__kernel void flip(__global const float *src, __global float *dst, int width, int height)
{
    int x = get_global_id(0);
    int y = get_global_id(1);
    if (x < width && y < height)
        dst[x * height + y] = src[y * width + x];
}

// Made by clopt from flip (checksum 322f0105). Launch flip_opt with a global size of (x / 32 *
// 256, ceil(y / 32), z) in place of (x, y, z) and a local size of (256, 1, 1), whatever it was; x
// % 32 must be 0; y % 32 must be 8.
__kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void flip_opt(__global const float *src, __global float *dst, int width, int height)
{
    const size_t old_size_x = get_num_groups(0) * 32;
    const size_t old_size_y = get_num_groups(1) * 32 - 24;
    __local float src_tile[32][33];

    // A group takes a block of 32 values of x by 32 values of y.
    const uint item = get_local_id(0);
    const int first_x = get_global_offset(0) + get_group_id(0) * 32;
    int x_count = min((int)(old_size_x - get_group_id(0) * 32), 32);
    const int first_y = get_global_offset(1) + get_group_id(1) * 32;
    int y_count = min((int)(old_size_y - get_group_id(1) * 32), 32);
    if (first_x >= width)
        return;
    x_count = min(x_count, width - first_x);
    if (first_y >= height)
        return;
    y_count = min(y_count, height - first_y);

    // Load in memory order, to use across it.
    #pragma unroll
    for (int cell = 0; cell < 4; cell++) {
        const int local_x = item % 32;
        const int local_y = item / 32 + 8 * cell;
        if (local_x < x_count && local_y < y_count) {
            int y = first_y + local_y;
            int x = first_x + local_x;
            src_tile[local_y][local_x] = src[y * width + x];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    #pragma unroll
    for (int own_x = 0; own_x < 4; own_x++) {
        const int local_x = item / 32 + own_x * 8;
        const int local_y = item % 32;
        if (local_x < x_count && local_y < y_count) {
            int x = first_x + local_x;
            int y = first_y + local_y;
            dst[x * height + y] = src_tile[local_y][local_x];
        }
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
}
