// Indices that the loops' heads step beside the counters, and one in a block of its own.
__kernel void companions(__global const int *a, __global int *out, int n)
{
    int x = get_global_id(0);
    int sum = 0, k, at;
    for (k = 0, at = x * n; k < n; k++, at++) {
        { int next = at + 1; sum ^= a[next]; }
        sum += k;
    }
    for (int i = 1, last = n - 1, below = x; i < last; below += n, i++)
        sum += a[below] & i;
    out[x] = sum;
}

// Made by clopt from companions (checksum c82adcb0). Launch companions_opt with a global size of
// (x / 8 * 8, y, z) in place of (x, y, z) and a local size of (8, 1, 1), whatever it was; the old
// sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(8, 1, 1)))
void companions_opt(__global const int *a, __global int *out, int n)
{
    const size_t old_size_x = get_num_groups(0) * 8;
    __local int a_tile[8][9];
    __local int a_tile2[8][8] __attribute__((aligned(16)));
    int last = n - 1;

    // A group takes a block of 8 values of x.
    const uint item = get_local_id(0);
    const int first_x = get_global_offset(0) + get_group_id(0) * 8;
    int x_count = min((int)(old_size_x - get_group_id(0) * 8), 8);
    int sum = 0;
    const uint k_trips = max(n, 0);
    for (uint next2 = 0; next2 < k_trips + 8; next2 += 8) {
        // Fetch the next trips' cells in memory order.
        int a_ahead[8] = {0};
        #pragma unroll
        for (int cell = 0; cell < 8; cell++) {
            const int local_x = cell;
            const int trip = item;
            if (local_x < x_count && next2 + trip < k_trips) {
                int x = first_x + local_x;
                int at = x * n;
                int k = next2 + trip;
                int at2 = at + (uint)k;
                int next = at2 + 1;
                a_ahead[cell] = a[next];
            }
        }

        // Run the trips that the tiles hold.
        const uint k_done = next2 - 8;
        const int k_held = next2 ? min(k_trips - k_done, 8u) : 0;
        {
            const int local_x = item;
            if (local_x < x_count) {
                #pragma unroll 8
                for (int trip = 0; trip < k_held; trip++) {
                    sum ^= a_tile[local_x][trip];
                    int k = k_done + trip;
                    sum += k;
                }
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        // Refill the tiles.
        #pragma unroll
        for (int cell = 0; cell < 8; cell++)
            a_tile[cell][item] = a_ahead[cell];
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint i_trips = 1 < last ? (uint)last - 1 : 0;
    for (uint next3 = 0; next3 < i_trips + 8; next3 += 8) {
        // Fetch the next trips' cells in memory order.
        int a_ahead2[8] = {0};
        #pragma unroll
        for (int cell = 0; cell < 8; cell++) {
            const int local_x = item;
            const int trip = cell;
            if (local_x < x_count && next3 + trip < i_trips) {
                int x = first_x + local_x;
                int below = x;
                int i = 1 + (next3 + trip);
                int below2 = below + ((uint)i - 1) * n;
                a_ahead2[cell] = a[below2];
            }
        }

        // Run the trips that the tiles hold.
        const uint i_done = next3 - 8;
        const int i_held = next3 ? min(i_trips - i_done, 8u) : 0;
        {
            const int local_x = item;
            if (local_x < x_count) {
                #pragma unroll 8
                for (int trip = 0; trip < i_held; trip++) {
                    int i = 1 + (i_done + trip);
                    sum += a_tile2[trip][local_x] & i;
                }
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        // Refill the tiles.
        #pragma unroll
        for (int cell = 0; cell < 8; cell++)
            a_tile2[cell][item] = a_ahead2[cell];
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
    const int local_x = item;
    if (local_x < x_count) {
        int x = first_x + local_x;
        out[x] = sum;
    }
}
