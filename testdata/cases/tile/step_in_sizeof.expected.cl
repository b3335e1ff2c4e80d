// The operand of sizeof does not run, so `weight` stays as it is.
__kernel void k(__global const uint *in, __global uint *out, int n) {
    const int row = get_global_id(0);
    int weight = 1;
    uint sum = 0;
    for (int j = 0; j < n; j++)
        sum += in[row * n + j] * weight * sizeof(weight++);
    out[row] = sum;
}

// Made by clopt from k (checksum c0496be4). Launch k_opt with a global size of (x / 8 * 16, y, z)
// in place of (x, y, z) and a local size of (16, 1, 1), whatever it was; the old sizes must divide
// evenly.
__kernel __attribute__((reqd_work_group_size(16, 1, 1)))
void k_opt(__global const uint *in, __global uint *out, int n) {
    const size_t old_size_x = get_num_groups(0) * 8;
    __local uint in_tile[8][9];

    // A group takes a block of 8 values of row.
    const uint item = get_local_id(0);
    const int first_row = get_global_offset(0) + get_group_id(0) * 8;
    int row_count = min((int)(old_size_x - get_group_id(0) * 8), 8);
    int weight = 0;
    uint sum = 0;
    {
        const int local_row = item;
        if (local_row < row_count)
            weight = 1;
    }
    const uint j_trips = max(n, 0);
    for (uint next = 0; next < j_trips + 8; next += 8) {
        // Fetch the next trips' cells in memory order.
        uint in_ahead[4] = {0};
        #pragma unroll
        for (int cell = 0; cell < 4; cell++) {
            const int local_row = item / 8 + 2 * cell;
            const int trip = item % 8;
            if (local_row < row_count && next + trip < j_trips) {
                const int row = first_row + local_row;
                int j = next + trip;
                in_ahead[cell] = in[row * n + j];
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
                    sum += in_tile[local_row][trip] * weight * sizeof(weight++);
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        // Refill the tiles.
        #pragma unroll
        for (int cell = 0; cell < 4; cell++)
            in_tile[item / 8 + 2 * cell][item % 8] = in_ahead[cell];
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
    const int local_row = item;
    if (local_row < row_count) {
        const int row = first_row + local_row;
        out[row] = sum;
    }
}
