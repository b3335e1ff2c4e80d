// Coarsening gives the loop over a tile two versions, between which work-items choose.
__kernel void k(__global const uint *a, __global uint *out, int n, int m) {
    const int x = get_global_id(0);
    if (x >= n)
        return;
    uint sum = 0;
    for (int j = 0; j < m; j++)
        sum = sum * 31 + a[j * n + x];
    out[x] = sum;
}

// Made by clopt from k (checksum 3af560ad). Launch k_opt with a global size of (x / 16 * 16, y, z)
// in place of (x, y, z) and a local size of (16, 1, 1), whatever it was; the old sizes must divide
// evenly.
__kernel __attribute__((reqd_work_group_size(16, 1, 1)))
void k_opt(__global const uint *a, __global uint *out, int n, int m) {
    const size_t old_size_x = get_num_groups(0) * 16;
    const size_t block_x = get_local_id(0) / 4 * 4;
    const int stride_x = min((int)(16 - block_x), 4);
    __local uint a_tile[64][16] __attribute__((aligned(16)));

    // A group takes a block of 16 values of x.
    const uint item = get_local_id(0) + block_x;
    const int first_x = get_global_offset(0) + get_group_id(0) * 16;
    int x_count = min((int)(old_size_x - get_group_id(0) * 16), 16);
    if (first_x >= n)
        return;
    x_count = min(x_count, n - first_x);
    const uint j_trips = max(m, 0);
    uint sum[2];
    #pragma unroll
    for (int item_x = 0; item_x < 2; item_x++)
        sum[item_x] = 0;
    for (uint next = 0; next < j_trips + 64; next += 64) {
        uint a_ahead[2][32];
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++) {
            // Fetch the next trips' cells in memory order.
            uint a_ahead_start[32] = {0};
            for (int element = 0; element < 32; element++)
                a_ahead[item_x][element] = a_ahead_start[element];
        }
        #pragma unroll
        for (int cell = 0; cell < 32; cell++) {
            #pragma unroll
            for (int item_x = 0; item_x < 2; item_x++) {
                const int local_x = (item + item_x * stride_x) % 16;
                const int trip = (item + item_x * stride_x) / 16 + 2 * cell;
                if (local_x < x_count && next + trip < j_trips) {
                    int j = next + trip;
                    const int x = first_x + local_x;
                    a_ahead[item_x][cell] = a[j * n + x];
                }
            }
        }

        // Run the trips that the tiles hold.
        const uint j_done = next - 64;
        const int j_held = next ? min(j_trips - j_done, 64u) : 0;
        const int local_x2 = item;
        if (local_x2 + stride_x < x_count) {
            #pragma unroll 32
            for (int trip = 0; trip < j_held; trip++) {
                #pragma unroll
                for (int item_x = 0; item_x < 2; item_x++)
                    sum[item_x] = sum[item_x] * 31 + a_tile[trip][local_x2 + item_x * stride_x];
            }
        } else {
            #pragma unroll
            for (int item_x = 0; item_x < 2; item_x++)
                if (local_x2 + item_x * stride_x < x_count) {
                    #pragma unroll 32
                    for (int trip = 0; trip < j_held; trip++)
                        sum[item_x] = sum[item_x] * 31 + a_tile[trip][local_x2 + item_x * stride_x];
                }

            // PoCL may crash if both branches end in a test.
            volatile int spacer2 = 0;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        #pragma unroll
        for (int cell = 0; cell < 32; cell++) {
            #pragma unroll
            for (int item_x = 0; item_x < 2; item_x++)
                a_tile[(item + item_x * stride_x) / 16 + 2 * cell][(item + item_x * stride_x) % 16] =
                        a_ahead[item_x][cell];
        }
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);

    // PoCL may go wrong if a barrier stands alone between tests.
    volatile int spacer = 0;
    const int local_x = item;
    #pragma unroll
    for (int item_x = 0; item_x < 2; item_x++)
        if (local_x + item_x * stride_x < x_count) {
            const int x = first_x + local_x + item_x * stride_x;
            out[x] = sum[item_x];
        }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
}
