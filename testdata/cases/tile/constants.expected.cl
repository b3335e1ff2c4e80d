// The products of constants are rounded before their sums, and must not come to be fused.
__constant int BODIES = 20;
__constant float SOFTENING = 0.1f;

__kernel void pull(__global const float *mass, __global float *out)
{
    int body = get_global_id(0);
    if (body >= BODIES - 1)
        return;
    const float near = SOFTENING * 3, far = 3.3f;
    float sum = 0;
    for (uint k = 0; k < get_global_size(0); k++)
        sum += near * near - mass[k];
    for (int k = 0; k < BODIES; k++)
        sum += near * far - mass[body * BODIES + k];
    out[body] = sum;
}

// Made by clopt from pull (checksum d41f5332). Launch pull_opt with a global size of (ceil(x / 8)
// * 8, y, z) in place of (x, y, z) and a local size of (8, 1, 1), whatever it was; x % 8 must be
// 4.
__kernel __attribute__((reqd_work_group_size(8, 1, 1)))
void pull_opt(__global const float *mass, __global float *out)
{
    const size_t old_size_x = get_num_groups(0) * 8 - 4;
    __local float mass_tile[8] __attribute__((aligned(16)));
    __local float mass_tile2[8][9];

    // A group takes a block of 8 values of body.
    const uint item = get_local_id(0);
    const int first_body = (uint)get_global_offset(0) + (uint)get_group_id(0) * 8;
    int body_count = min((int)(old_size_x - get_group_id(0) * 8), 8);
    if (first_body >= BODIES - 1)
        return;
    body_count = min(body_count, BODIES - 1 - first_body);
    float sum = 0;
    const ulong k_trips = old_size_x;
    for (ulong next = 0; next < k_trips + 8; next += 8) {
        // Fetch the next trips' cells in memory order.
        float mass_ahead = 0;
        {
            const int trip = item;
            if (next + trip < k_trips) {
                uint k = next + trip;
                mass_ahead = mass[k];
            }
        }

        // Run the trips that the tiles hold.
        const ulong k_done = next - 8;
        const int k_held = next ? min(k_trips - k_done, 8UL) : 0;
        {
            const int local_body = item;
            if (local_body < body_count) {
                #pragma unroll 8
                for (int trip = 0; trip < k_held; trip++) {
                    const float near = SOFTENING * 3;
                    sum += near * near - mass_tile[trip];
                }
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        // Refill the tiles.
        mass_tile[item] = mass_ahead;
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint k2_trips = max(BODIES, 0);
    for (uint next2 = 0; next2 < k2_trips + 8; next2 += 8) {
        // Fetch the next trips' cells in memory order.
        float mass_ahead2[8] = {0};
        #pragma unroll
        for (int cell = 0; cell < 8; cell++) {
            const int local_body = cell;
            const int trip = item;
            if (local_body < body_count && next2 + trip < k2_trips) {
                int body = first_body + local_body;
                int k2 = next2 + trip;
                mass_ahead2[cell] = mass[body * BODIES + k2];
            }
        }

        // Run the trips that the tiles hold.
        const uint k2_done = next2 - 8;
        const int k2_held = next2 ? min(k2_trips - k2_done, 8u) : 0;
        {
            const int local_body = item;
            if (local_body < body_count) {
                #pragma unroll 8
                for (int trip = 0; trip < k2_held; trip++) {
                    const float near = SOFTENING * 3;
                    const float far = 3.3f;
                    sum += near * far - mass_tile2[local_body][trip];
                }
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        // Refill the tiles.
        #pragma unroll
        for (int cell = 0; cell < 8; cell++)
            mass_tile2[cell][item] = mass_ahead2[cell];
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);

    // PoCL may go wrong if a barrier stands alone between tests.
    volatile int spacer = 0;
    const int local_body = item;
    if (local_body < body_count) {
        int body = first_body + local_body;
        out[body] = sum;
    }

    // Without this, PoCL may give a whole group one answer to a test.
    barrier(CLK_LOCAL_MEM_FENCE);
}
