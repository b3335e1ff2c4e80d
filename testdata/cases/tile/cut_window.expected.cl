// The bounds keep the window within the picture.
__kernel void k(__global const float *in, __global float *out, int w, int h, int r)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= w || y >= h)
        return;
    int left = max(0, x - r), end = min(x + r + 1, w);
    float sum = 0;
    for (int j = max(y - r, 0); j <= min(y + r, h - 1); j++)
        for (int i = left; i < end; i++)
            sum += in[j * w + i];
    out[y * w + x] = sum / (end - left);
}

// Made by clopt from k (checksum 1e9f6758). Launch k_opt with a global size of (ceil(x / 8) *
// 16, ceil(y / 4), z) in place of (x, y, z) and a local size of (16, 1, 1), whatever it was; x % 8
// must be 7; y % 4 must be 1.
__kernel __attribute__((reqd_work_group_size(16, 1, 1)))
void k_opt(__global const float *in, __global float *out, int w, int h, int r)
{
    __local float in_tile[20][24];
    const size_t old_size_x = get_num_groups(0) * 8 - 1;
    const size_t old_size_y = get_num_groups(1) * 4 - 3;
    if (((int)-(uint)r <= r ? (ulong)r - (int)-(uint)r + 1 : 0) - 1 <= 16 &&
        ((int)-(uint)r < (int)((uint)r + 1) ? (ulong)(int)((uint)r + 1) - (int)-(uint)r : 0) - 1 <=
            16) {
        // A group takes a block of 4 values of y by 8 values of x.
        const uint item = get_local_id(0);
        const int first_y = get_global_offset(1) + get_group_id(1) * 4;
        int y_count = min((int)(old_size_y - get_group_id(1) * 4), 4);
        const int first_x = get_global_offset(0) + get_group_id(0) * 8;
        int x_count = min((int)(old_size_x - get_group_id(0) * 8), 8);
        if (first_x >= w)
            return;
        x_count = min(x_count, w - first_x);
        if (first_y >= h)
            return;
        y_count = min(y_count, h - first_y);

        // Copy the block's cells and their border.
        const int j2_trips = -r <= r ? (ulong)r - -r + 1 : 0;
        const int i2_trips = -r < r + 1 ? (ulong)(r + 1) - -r : 0;
        for (int tile_y = item / 8; tile_y < y_count + j2_trips - 1; tile_y += 2)
            for (int tile_x = item % 8; tile_x < x_count + i2_trips - 1; tile_x += 8) {
                const int local_y = max(tile_y - j2_trips + 1, 0);
                int j2 = -r + (tile_y - local_y);
                int j = first_y + local_y + j2;
                if (j >= 0 && j <= h - 1) {
                    const int local_x = max(tile_x - i2_trips + 1, 0);
                    int i2 = -r + (tile_x - local_x);
                    int i = first_x + local_x + i2;
                    if (i >= 0 && i < w)
                        in_tile[tile_y][tile_x] = in[j * w + i];
                }
            }
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        #pragma unroll
        for (int own_y = 0; own_y < 2; own_y++) {
            const int local_y = item / 8 + own_y * 2;
            const int local_x = item % 8;
            if (local_y < y_count && local_x < x_count) {
                float sum = 0;
                for (int j2 = -r; j2 <= r; j2++) {
                    int j = first_y + local_y + j2;
                    if (j >= 0 && j <= h - 1)
                        for (int i2 = -r; i2 < r + 1; i2++) {
                            int i = first_x + local_x + i2;
                            if (i >= 0 && i < w)
                                sum += in_tile[local_y + (j2 + r)][local_x + (i2 + r)];
                        }
                }
                int y = first_y + local_y;
                int x = first_x + local_x;
                int end = min(x + r + 1, w);
                int left = max(0, x - r);
                out[y * w + x] = sum / (end - left);
            }
        }

        // Without this, PoCL may give a whole group one answer to a test.
        barrier(CLK_LOCAL_MEM_FENCE);
    } else {
        for (size_t old_item = get_local_id(0); old_item < 32; old_item += 16) {
            const size_t id_x = get_group_id(0) * 8 + old_item % 8;
            const size_t id_y = get_group_id(1) * 4 + old_item / 8 % 4;
            if (id_x >= old_size_x || id_y >= old_size_y)
                continue;
            int x = id_x + get_global_offset(0), y = id_y + get_global_offset(1);
            if (x >= w || y >= h)
                continue;
            int left = max(0, x - r), end = min(x + r + 1, w);
            float sum = 0;
            for (int j = max(y - r, 0); j <= min(y + r, h - 1); j++)
                for (int i = left; i < end; i++)
                    sum += in[j * w + i];
            out[y * w + x] = sum / (end - left);
        }
    }
}
