// Each work-item has loaded the body that it skips. Its mass may be loaded by none.
__kernel void k(__global const float2 *body, __global const float *mass, __global float *out, int n)
{
    int i = get_global_id(0);
    float2 own = body[i];
    float sum = 0;
    for (int j = 0; j < n; j++) {
        if (j == i)
            continue;
        sum += mass[j] * fabs(body[j].y - own.y);
    }
    out[i] = sum;
}

// Made by clopt from k (checksum a63b8f9c). Launch k_opt with a global size of (ceil(x / 8) *
// 16, y, z) in place of (x, y, z) and a local size of (16, 1, 1), whatever it was; x % 8 must be
// 5.
__kernel __attribute__((reqd_work_group_size(16, 1, 1)))
void k_opt(__global const float2 *body, __global const float *mass, __global float *out, int n)
{
    const size_t old_size_x = get_num_groups(0) * 8 - 3;
    __local float body_tile[8] __attribute__((aligned(16)));

    // A group takes a block of 8 values of i.
    const uint item = get_local_id(0);
    const int first_i = get_global_offset(0) + get_group_id(0) * 8;
    int i_count = min((int)(old_size_x - get_group_id(0) * 8), 8);
    float2 own = (float2)(0);
    float sum = 0;
    {
        const int local_i = item;
        if (local_i < i_count) {
            int i = first_i + local_i;
            own = body[i];
        }
    }
    const uint j_trips = max(n, 0);
    for (uint next = 0; next < j_trips + 8; next += 8) {
        // Fetch the next trips' cells in memory order.
        float body_ahead = 0;
        if (item < 8) {
            const int trip = item;
            if (next + trip < j_trips) {
                int j = next + trip;
                body_ahead = body[j].y;
            }
        }

        // Run the trips that the tiles hold.
        const uint j_done = next - 8;
        const int j_held = next ? min(j_trips - j_done, 8u) : 0;
        {
            const int local_i = item;
            if (local_i < i_count) {
                #pragma unroll 8
                for (int trip = 0; trip < j_held; trip++) {
                    int j = j_done + trip;
                    int i = first_i + local_i;
                    if (j != i) {
                        sum += mass[j] * fabs(body_tile[trip] - own.y);
                    }
                }
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        // PoCL may go wrong if a barrier stands alone between tests.
        volatile int spacer = 0;

        // Refill the tiles.
        if (item < 8)
            body_tile[item] = body_ahead;
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
    const int local_i = item;
    if (local_i < i_count) {
        int i = first_i + local_i;
        out[i] = sum;
    }
}
