// LLVM threads the guard at the end of the outer loop to the one behind it.
// Rewritten by clopt: tile, replay, unrestrict.
__kernel void k(__global const uint *in, __global uint *out, int n) {
    // Still restrict, though NVIDIA's compiler must not know: in, out.
    __local uint in_tile[32][9];
    if (get_local_size(0) == 32 && get_work_dim() <= 1) {
        // Under the host's launch, its groups play groups of 32: spare ones do nothing, and too
        // few take turns.
        const size_t member = get_local_id(0);
        const size_t groups_x = (get_global_size(0) + 31) / 32;
        for (size_t group = get_group_id(0); group < groups_x; group += get_num_groups(0)) {
            // A group takes a block of 32 values of row.
            const uint item = member;
            const int first_row = get_global_offset(0) + group * 32;
            int row_count = min((int)(get_global_size(0) - group * 32), 32);
            if (first_row >= n)
                continue;
            row_count = min(row_count, n - first_row);
            uint hash = 0;
            uint weight = 0;
            {
                const int local_row = item;
                if (local_row < row_count)
                    weight = 1;
            }
            for (int round = 0; round < 2; round++) {
                const uint j_trips = max(n, 0);
                for (uint next = 0; next < j_trips + 8; next += 8) {
                    // Fetch the next trips' cells in memory order.
                    uint in_ahead[8] = {0};
                    #pragma unroll
                    for (int cell = 0; cell < 8; cell++) {
                        const int local_row = item / 8 + 4 * cell;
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
                                hash = hash * 3 + in_tile[local_row][trip];
                        }
                    }
                    barrier(CLK_LOCAL_MEM_FENCE);

                    // Refill the tiles.
                    #pragma unroll
                    for (int cell = 0; cell < 8; cell++)
                        in_tile[item / 8 + 4 * cell][item % 8] = in_ahead[cell];
                    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
                }

                // Without this, PoCL may give a whole group one answer to a test.
                barrier(CLK_LOCAL_MEM_FENCE);

                // PoCL may go wrong if a barrier stands alone between tests.
                volatile int spacer = 0;
                const int local_row = item;
                if (local_row < row_count) {
                    if ((n & 3) == 0)
                        weight++;
                    else if ((n & 3) == 2)
                        hash += hash / (weight | 1);
                }
            }

            // Without this, PoCL may give a whole group one answer to a test.
            barrier(CLK_LOCAL_MEM_FENCE);

            // PoCL may go wrong if a barrier stands alone between tests.
            volatile int spacer2 = 0;
            const int local_row = item;
            if (local_row < row_count) {
                const int row = first_row + local_row;
                out[row] += hash + weight;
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
            const int row = get_global_id(0);
            uint hash = 0, weight = 1;
            if (row >= n)
                goto done;
            for (int round = 0; round < 2; round++) {
                for (int j = 0; j < n; j++)
                    hash = hash * 3 + in[row * n + j];
                if ((n & 3) == 0)
                    weight++;
                else if ((n & 3) == 2)
                    hash += hash / (weight | 1);
            }
            out[row] += hash + weight;
        }
        done:;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
