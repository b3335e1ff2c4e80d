// `extra` is read only where the flags say so, and is shorter than they are.
__kernel void gather(__global const float4 *a, __global const int *flags, __global const float *extra,
                     __global float4 *out, int n)
{
    int i = get_global_id(0);
    float4 sum = (float4)(0.0f);
    for (int k = 0; k < n; k++) {
        sum += a[i * n + k];
        if (k < 3 && flags[k] > 0)
            sum.x += extra[k];
    }
    out[i] = sum;
}

// Made by clopt from gather (checksum e0a86904). Launch gather_opt with a global size of (ceil(x /
// 32) * 16, y, z) in place of (x, y, z) and a local size of (16, 1, 1), whatever it was; x % 32
// must be 20.
__kernel __attribute__((reqd_work_group_size(16, 1, 1)))
void gather_opt(__global const float4 *a, __global const int *flags, __global const float *extra,
                     __global float4 *out, int n)
{
    const size_t old_size_x = get_num_groups(0) * 32 - 12;
    __local float4 a_tile[32][5];

    // A group takes a block of 32 values of i.
    const uint item = get_local_id(0);
    const int first_i = get_global_offset(0) + get_group_id(0) * 32;
    int i_count = min((int)(old_size_x - get_group_id(0) * 32), 32);
    float4 sum[2] = {(float4)(0)};
    const uint k_trips = max(n, 0);
    for (uint next = 0; next < k_trips + 4; next += 4) {
        // Fetch the next trips' cells in memory order.
        float4 a_ahead[8] = {(float4)(0)};
        #pragma unroll
        for (int cell = 0; cell < 8; cell++) {
            const int local_i = item / 4 + 4 * cell;
            const int trip = item % 4;
            if (local_i < i_count && next + trip < k_trips) {
                int i = first_i + local_i;
                int k = next + trip;
                a_ahead[cell] = a[i * n + k];
            }
        }

        // Run the trips that the tiles hold.
        const uint k_done = next - 4;
        const int k_held = next ? min(k_trips - k_done, 4u) : 0;
        #pragma unroll
        for (int own_i = 0; own_i < 2; own_i++) {
            const int local_i = item + own_i * 16;
            if (local_i < i_count)
                for (int trip = 0; trip < k_held; trip++) {
                    sum[own_i] += a_tile[local_i][trip];
                    int k = k_done + trip;
                    if (k < 3 && flags[k] > 0)
                        sum[own_i].x += extra[k];
                }
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        // Refill the tiles.
        #pragma unroll
        for (int cell = 0; cell < 8; cell++)
            a_tile[item / 4 + 4 * cell][item % 4] = a_ahead[cell];
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
    #pragma unroll
    for (int own_i = 0; own_i < 2; own_i++) {
        const int local_i = item + own_i * 16;
        if (local_i < i_count) {
            int i = first_i + local_i;
            out[i] = sum[own_i];
        }
    }
}
