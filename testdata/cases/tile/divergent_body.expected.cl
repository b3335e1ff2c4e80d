// Each work-item has two points, and they take different ways through the body.
__kernel void positions(__global const int *restrict a, __global int *restrict out, int n)
{
    int row = get_global_id(0);
    int found = 0;
    for (int k = 0; k < n; k++)
        if (a[row * n + k] & 1)
            out[row * n + found++] = k;
}

// Made by clopt from positions (checksum 24735d2c). Launch positions_opt with a global size of
// (ceil(x / 8) * 4, y, z) in place of (x, y, z) and a local size of (4, 1, 1), whatever it was; x
// % 8 must be 7.
__kernel __attribute__((reqd_work_group_size(4, 1, 1)))
void positions_opt(__global const int *restrict a, __global int *restrict out, int n)
{
    const size_t old_size_x = get_num_groups(0) * 8 - 1;
    __local int a_tile[8][9];

    // A group takes a block of 8 values of row.
    const uint item = get_local_id(0);
    const int first_row = get_global_offset(0) + get_group_id(0) * 8;
    int row_count = min((int)(old_size_x - get_group_id(0) * 8), 8);
    int found[2] = {0};
    const uint k_trips = max(n, 0);
    for (uint next = 0; next < k_trips + 8; next += 8) {
        // Fetch the next trips' cells in memory order.
        int a_ahead[16] = {0};
        #pragma unroll
        for (int cell = 0; cell < 16; cell++) {
            const int local_row = cell / 2;
            const int trip = item + 4 * (cell % 2);
            if (local_row < row_count && next + trip < k_trips) {
                int row = first_row + local_row;
                int k = next + trip;
                a_ahead[cell] = a[row * n + k];
            }
        }

        // Run the trips that the tiles hold.
        const uint k_done = next - 8;
        const int k_held = next ? min(k_trips - k_done, 8u) : 0;
        #pragma unroll
        for (int own_row = 0; own_row < 2; own_row++) {
            const int local_row = item + own_row * 4;
            if (local_row < row_count)
                for (int trip = 0; trip < k_held; trip++) {
                    int row = first_row + local_row;
                    int k = k_done + trip;
                    if (a_tile[local_row][trip] & 1)
                        out[row * n + found[own_row]++] = k;
                }
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        // Refill the tiles.
        #pragma unroll
        for (int cell = 0; cell < 16; cell++)
            a_tile[cell / 2][item + 4 * (cell % 2)] = a_ahead[cell];
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }
}
