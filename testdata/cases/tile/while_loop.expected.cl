// The first loop becomes a for, and both get a test with <.
__kernel void k(__global const float *a, __global float *out, int n, uint m)
{
    int row = get_global_id(0), j = 0;
    float sum = 0;
    while (j != n) {
        sum += a[row * n + j];
        j++;
    }
    for (uint t = 0; m != t; t++) {
        float cell = a[row * n + t];
        if (cell < 0.5f)
            continue;
        sum -= cell;
    }
    out[row] = sum;
}

// Made by clopt from k (checksum d6ef0d91). Launch k_opt with a global size of (ceil(x / 8) *
// 16, y, z) in place of (x, y, z) and a local size of (16, 1, 1), whatever it was; x % 8 must be
// 5.
__kernel __attribute__((reqd_work_group_size(16, 1, 1)))
void k_opt(__global const float *a, __global float *out, int n, uint m)
{
    const size_t old_size_x = get_num_groups(0) * 8 - 3;
    __local float a_tile[8][9];
    __local float a_tile2[8][9];

    // A group takes a block of 8 values of row.
    const uint item = get_local_id(0);
    const int first_row = get_global_offset(0) + get_group_id(0) * 8;
    int row_count = min((int)(old_size_x - get_group_id(0) * 8), 8);
    float sum = 0;
    const uint j_trips = max(n, 0);
    for (uint next = 0; next < j_trips + 8; next += 8) {
        // Fetch the next trips' cells in memory order.
        float a_ahead[4] = {0};
        #pragma unroll
        for (int cell2 = 0; cell2 < 4; cell2++) {
            const int local_row = item / 8 + 2 * cell2;
            const int trip = item % 8;
            if (local_row < row_count && next + trip < j_trips) {
                int row = first_row + local_row;
                int j = next + trip;
                a_ahead[cell2] = a[row * n + j];
            }
        }

        // Run the trips that the tiles hold.
        const uint j_done = next - 8;
        const int j_held = next ? min(j_trips - j_done, 8u) : 0;
        {
            const int local_row = item;
            if (local_row < row_count) {
                #pragma unroll 8
                for (int trip = 0; trip < j_held; trip++)
                    sum += a_tile[local_row][trip];
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        // Refill the tiles.
        #pragma unroll
        for (int cell2 = 0; cell2 < 4; cell2++)
            a_tile[item / 8 + 2 * cell2][item % 8] = a_ahead[cell2];
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
    const ulong t_trips = m;
    for (ulong next2 = 0; next2 < t_trips + 8; next2 += 8) {
        // Fetch the next trips' cells in memory order.
        float a_ahead2[4] = {0};
        #pragma unroll
        for (int cell2 = 0; cell2 < 4; cell2++) {
            const int local_row = item / 8 + 2 * cell2;
            const int trip = item % 8;
            if (local_row < row_count && next2 + trip < t_trips) {
                int row = first_row + local_row;
                uint t = next2 + trip;
                a_ahead2[cell2] = a[row * n + t];
            }
        }

        // Run the trips that the tiles hold.
        const ulong t_done = next2 - 8;
        const int t_held = next2 ? min(t_trips - t_done, 8UL) : 0;
        {
            const int local_row = item;
            if (local_row < row_count) {
                #pragma unroll 8
                for (int trip = 0; trip < t_held; trip++) {
                    float cell = a_tile2[local_row][trip];
                    if (!(cell < 0.5f)) {
                        sum -= cell;
                    }
                }
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        // Refill the tiles.
        #pragma unroll
        for (int cell2 = 0; cell2 < 4; cell2++)
            a_tile2[item / 8 + 2 * cell2][item % 8] = a_ahead2[cell2];
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
    const int local_row = item;
    if (local_row < row_count) {
        int row = first_row + local_row;
        out[row] = sum;
    }
}
