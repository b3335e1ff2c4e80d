__kernel void smooth(__global const float *in, __global float *out, __constant int *size)
{
    int x = get_global_id(0);
    if (x >= *size)
        return;
    float sum = 0;
    for (int d = -2; d <= 2; d++)
        sum += in[clamp(x + d, 0, *size - 1)];
    out[x] = sum;
}

// Made by clopt from smooth (checksum abef593e). Launch smooth_opt with a global size of (ceil(x /
// 8) * 4, y, z) in place of (x, y, z) and a local size of (4, 1, 1), whatever it was; x % 8 must
// be 5.
__kernel __attribute__((reqd_work_group_size(4, 1, 1)))
void smooth_opt(__global const float *in, __global float *out, __constant int *size)
{
    const size_t old_size_x = get_num_groups(0) * 8 - 3;
    __local float in_tile[12];

    // A group takes a block of 8 values of x.
    const uint item = get_local_id(0);
    const int first_x = get_global_offset(0) + get_group_id(0) * 8;
    int x_count = min((int)(old_size_x - get_group_id(0) * 8), 8);
    if (first_x >= *size)
        return;
    x_count = min(x_count, *size - first_x);

    // Copy the block's cells and their border.
    for (int tile_x = item; tile_x < x_count + 4; tile_x += 4) {
        const int local_x = max(tile_x - 4, 0);
        int x = first_x + local_x;
        int d = -2 + (tile_x - local_x);
        in_tile[tile_x] = in[clamp(x + d, 0, *size - 1)];
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    #pragma unroll
    for (int own_x = 0; own_x < 2; own_x++) {
        const int local_x = item + own_x * 4;
        if (local_x < x_count) {
            float sum = 0;
            for (int d = -2; d <= 2; d++)
                sum += in_tile[local_x + (d + 2)];
            int x = first_x + local_x;
            out[x] = sum;
        }
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
}
