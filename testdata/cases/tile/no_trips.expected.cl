// The sum is kept in memory, and the loop counts down.
__kernel void update(__global const int *a, __global const int *b, __global int *c, int n, int depth)
{
    int j = get_global_id(0);
    int i = get_global_id(1);
    int k;
    if (i < n && j <= n - 1) {
        c[i * n + j] *= 3;
        for (k = depth - 1; k >= 0; k -= 2)
            c[i * n + j] += a[i * depth + k] * b[k * n + j];
    }
}

// Made by clopt from update (checksum e922288c). Launch update_opt with a global size of (ceil(x /
// 32) * 16, ceil(y / 16), z) in place of (x, y, z) and a local size of (16, 1, 1), whatever it
// was; x % 32 must be 16; y % 16 must be 8.
__kernel __attribute__((reqd_work_group_size(16, 1, 1)))
void update_opt(__global const int *a, __global const int *b, __global int *c, int n, int depth)
{
    __local int a_tile[8][20] __attribute__((aligned(16)));
    __local int b_tile[8][32] __attribute__((aligned(16)));
    const size_t old_size_x = get_num_groups(0) * 32 - 16;
    const size_t old_size_y = get_num_groups(1) * 16 - 8;
    if (((size_t)a - (size_t)c) / 4 >= (ulong)n * n &&
        ((size_t)c - (size_t)a) / 4 >= (ulong)depth * n &&
        ((size_t)b - (size_t)c) / 4 >= (ulong)n * n &&
        ((size_t)c - (size_t)b) / 4 >= (ulong)n * depth) {
        // A group takes a block of 16 values of i by 32 values of j.
        const uint item = get_local_id(0);
        const int first_i = get_global_offset(1) + get_group_id(1) * 16;
        int i_count = min((int)(old_size_y - get_group_id(1) * 16), 16);
        const int first_j = get_global_offset(0) + get_group_id(0) * 32;
        int j_count = min((int)(old_size_x - get_group_id(0) * 32), 32);
        if (first_i >= n)
            return;
        i_count = min(i_count, n - first_i);
        if (first_j > n - 1)
            return;
        j_count = min(j_count - 1, n - 1 - first_j) + 1;
        int c_value[16][2] = {{0}};
        #pragma unroll
        for (int own_i = 0; own_i < 16; own_i++) {
            #pragma unroll
            for (int own_j = 0; own_j < 2; own_j++) {
                const int local_i = item / 16 * 4 + own_i % 4 + own_i / 4 * 4;
                const int local_j = item % 16 * 2 + own_j;
                if (local_i < i_count && local_j < j_count) {
                    int i = first_i + local_i;
                    int j = first_j + local_j;
                    c[i * n + j] *= 3;
                    if (depth - 1 >= 0)
                        c_value[own_i][own_j] = c[i * n + j];
                }
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        const uint k_trips = depth - 1 >= 0 ? ((uint)(depth - 1) + 2) / 2 : 0;
        for (uint next = 0; next < k_trips + 8; next += 8) {
            // Fetch the next trips' cells in memory order.
            int a_ahead[8] = {0};
            #pragma unroll
            for (int cell = 0; cell < 8; cell++) {
                const int local_i = item / 8 + 2 * cell;
                const int trip = item % 8;
                if (local_i < i_count && next + trip < k_trips) {
                    int i = first_i + local_i;
                    int k = depth - 1 - 2 * (next + trip);
                    a_ahead[cell] = a[i * depth + k];
                }
            }
            int b_ahead[16] = {0};
            #pragma unroll
            for (int cell = 0; cell < 16; cell++) {
                const int local_j = item + 16 * (cell % 2);
                const int trip = cell / 2;
                if (local_j < j_count && next + trip < k_trips) {
                    int k = depth - 1 - 2 * (next + trip);
                    int j = first_j + local_j;
                    b_ahead[cell] = b[k * n + j];
                }
            }

            // Run the trips that the tiles hold.
            const uint k_done = next - 8;
            const int k_held = next ? min(k_trips - k_done, 8u) : 0;
            #pragma unroll 8
            for (int trip = 0; trip < k_held; trip++) {
                #pragma unroll
                for (int own_i = 0; own_i < 16; own_i++) {
                    #pragma unroll
                    for (int own_j = 0; own_j < 2; own_j++) {
                        const int local_i = item / 16 * 4 + own_i % 4 + own_i / 4 * 4;
                        const int local_j = item % 16 * 2 + own_j;
                        c_value[own_i][own_j] += (uint)a_tile[trip][local_i] * b_tile[trip][local_j];
                    }
                }
            }
            barrier(CLK_LOCAL_MEM_FENCE);

            // Refill the tiles.
            #pragma unroll
            for (int cell = 0; cell < 8; cell++)
                a_tile[item % 8][item / 8 + 2 * cell] = a_ahead[cell];
            #pragma unroll
            for (int cell = 0; cell < 16; cell++)
                b_tile[cell / 2][item + 16 * (cell % 2)] = b_ahead[cell];
            barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        }

        // Without this, PoCL may give a whole group one answer to a test.
        barrier(CLK_LOCAL_MEM_FENCE);
        #pragma unroll
        for (int own_i = 0; own_i < 16; own_i++) {
            #pragma unroll
            for (int own_j = 0; own_j < 2; own_j++) {
                const int local_i = item / 16 * 4 + own_i % 4 + own_i / 4 * 4;
                const int local_j = item % 16 * 2 + own_j;
                if (local_i < i_count && local_j < j_count) {
                    int i = first_i + local_i;
                    int j = first_j + local_j;
                    if (depth - 1 >= 0)
                        c[i * n + j] = c_value[own_i][own_j];
                }
            }
        }

        // Without this, PoCL may give a whole group one answer to a test.
        barrier(CLK_LOCAL_MEM_FENCE);
    } else {
        for (size_t old_item = get_local_id(0); old_item < 512; old_item += 16) {
            const size_t id_x = get_group_id(0) * 32 + old_item % 32;
            const size_t id_y = get_group_id(1) * 16 + old_item / 32 % 16;
            if (id_x >= old_size_x || id_y >= old_size_y)
                continue;
            int j = id_x + get_global_offset(0);
            int i = id_y + get_global_offset(1);
            int k;
            if (i < n && j <= n - 1) {
                c[i * n + j] *= 3;
                for (k = depth - 1; k >= 0; k -= 2)
                    c[i * n + j] += a[i * depth + k] * b[k * n + j];
            }
        }
    }
}
