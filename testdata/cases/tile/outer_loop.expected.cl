float element(__global const float *matrix, int row, int col, int pitch)
{
    return matrix[row * pitch + col];
}

__kernel void nearest(__global const float *points, __global const float *centres, __global int *label,
                      int features, int clusters)
{
    size_t i = get_global_id(0);
    float best = FLT_MAX;
    int index = -1;
    for (int c = 0; c < clusters; c++) {
        float distance = 0.0f;
        for (uint f = 0; f < features; f++)
            distance += fabs(element(points, i, f, features) - element(centres, c, f, features));
        if (distance < best) {
            best = distance;
            index = c;
        }
    }
    label[i] = index;
}

// Made by clopt from nearest (checksum b679bdcd). Launch nearest_opt with a global size of (ceil(x
// / 8) * 16, y, z) in place of (x, y, z) and a local size of (16, 1, 1), whatever it was; x % 8
// must be 5.
__kernel __attribute__((reqd_work_group_size(16, 1, 1)))
void nearest_opt(__global const float *points, __global const float *centres, __global int *label,
                      int features, int clusters)
{
    const size_t old_size_x = get_num_groups(0) * 8 - 3;
    __local float points_tile[8][9];
    __local float centres_tile[8] __attribute__((aligned(16)));

    // A group takes a block of 8 values of i.
    const uint item = get_local_id(0);
    const int first_i = get_global_offset(0) + get_group_id(0) * 8;
    int i_count = min((int)(old_size_x - get_group_id(0) * 8), 8);
    float best = 0;
    int index = 0;
    {
        const int local_i = item;
        if (local_i < i_count) {
            best = FLT_MAX;
            index = -1;
        }
    }
    for (int c = 0; c < clusters; c++) {
        float distance = 0;
        const ulong f_trips = (uint)features;
        for (ulong next = 0; next < f_trips + 8; next += 8) {
            // Fetch the next trips' cells in memory order.
            float points_ahead[4] = {0};
            #pragma unroll
            for (int cell = 0; cell < 4; cell++) {
                const int local_i = item / 8 + 2 * cell;
                const int trip = item % 8;
                if (local_i < i_count && next + trip < f_trips) {
                    size_t i = first_i + local_i;
                    uint f = next + trip;
                    points_ahead[cell] = points[(int)i * features + (int)f];
                }
            }
            float centres_ahead = 0;
            if (item < 8) {
                const int trip = item;
                if (next + trip < f_trips) {
                    uint f = next + trip;
                    centres_ahead = centres[c * features + (int)f];
                }
            }

            // Run the trips that the tiles hold.
            const ulong f_done = next - 8;
            const int f_held = next ? min(f_trips - f_done, 8UL) : 0;
            {
                const int local_i = item;
                if (local_i < i_count) {
                    #pragma unroll 8
                    for (int trip = 0; trip < f_held; trip++)
                        distance += fabs(points_tile[local_i][trip] - centres_tile[trip]);
                }
            }
            barrier(CLK_LOCAL_MEM_FENCE);

            // Refill the tiles.
            #pragma unroll
            for (int cell = 0; cell < 4; cell++)
                points_tile[item / 8 + 2 * cell][item % 8] = points_ahead[cell];
            if (item < 8)
                centres_tile[item] = centres_ahead;
            barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        }

        // Without this, PoCL may give a whole group one answer to a test.
        barrier(CLK_LOCAL_MEM_FENCE);

        // PoCL may go wrong if a barrier stands alone between tests.
        volatile int spacer = 0;
        const int local_i = item;
        if (local_i < i_count)
            if (distance < best) {
                best = distance;
                index = c;
            }
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
    const int local_i = item;
    if (local_i < i_count) {
        size_t i = first_i + local_i;
        label[i] = index;
    }
}
