__kernel void moments(__global const float *table, __global float *out, int samples, int features)
{
    int f = get_global_id(0);
    if (f >= features)
        return;
    float weight = table[f];
    for (int g = 0; g <= f; g++) {
        if (g == 5)
            continue;
        float sum = 0.0f;
        for (int s = 0; s < samples; s++)
            sum += table[s * features + f] * table[s * features + g];
        out[f * features + g] = sum * weight;
    }
}

// Made by clopt from moments (checksum 089e8bc5). Launch moments_opt with a global size of (ceil(x
// / 32) * 2, y, z) in place of (x, y, z) and a local size of (1, 1, 1), whatever it was; x % 32
// must be 16.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void moments_opt(__global const float *table, __global float *out, int samples, int features)
{
    __local char f_is_live[32];
    __local char g_is_live[64];
    __local float weight[32][64];
    __local float sum[32][64];
    __local float table_tile[32][32] __attribute__((aligned(16)));
    __local float table_tile2[32][64] __attribute__((aligned(16)));
    const size_t old_size_x = get_num_groups(0) / 2 * 32 - 16;
    if (((size_t)out - (size_t)table) / 4 >= (ulong)features * samples &&
        ((size_t)table - (size_t)out) / 4 >= (ulong)features * features &&
        ((size_t)out - (size_t)table) / 4 >= (size_t)features) {
        const int first_f = get_global_offset(0) + get_group_id(0) / 2 * 32;
        int f_count = min((int)(old_size_x - get_group_id(0) / 2 * 32), 32);
        if (first_f >= features)
            return;
        f_count = min(f_count, features - first_f);

        // 2 groups share the loop over g.
        int limit_of_g = -2147483647 - 1;
        for (int local_f = 0; local_f < f_count; local_f++) {
            int f = first_f + local_f;
            limit_of_g = max(limit_of_g, f);
        }
        const uint g_span = 0 <= limit_of_g ? (uint)limit_of_g + 1 : 0;
        for (uint g_offset = get_group_id(0) % 2 * 64; g_offset < g_span; g_offset += 128) {
            const int first_g = g_offset;
            const int g_count = min(g_span - g_offset, 64u);

            // Note where the block has work to do.
            for (int local_f = 0; local_f < 32; local_f++) {
                int is_live = 0;
                for (int local_g = g_count - 1; local_g >= 0 && !is_live; local_g--)
                    if (local_f < f_count && local_g < g_count) {
                        int g = first_g + local_g;
                        int f = first_f + local_f;
                        if (g <= f && g != 5)
                            is_live = 1;
                    }
                f_is_live[local_f] = is_live;
            }
            for (int local_g = 0; local_g < 64; local_g++) {
                int is_live = 0;
                for (int local_f = f_count - 1; local_f >= 0 && !is_live; local_f--)
                    if (local_f < f_count && local_g < g_count) {
                        int g = first_g + local_g;
                        int f = first_f + local_f;
                        if (g <= f && g != 5)
                            is_live = 1;
                    }
                g_is_live[local_g] = is_live;
            }
            int is_busy = 0;
            for (int local_g = 0; local_g < g_count && !is_busy; local_g++)
                is_busy = g_is_live[local_g];
            if (is_busy) {
                for (int local_f = 0; local_f < 32; local_f++)
                    for (int local_g = 0; local_g < 64; local_g++)
                        weight[local_f][local_g] = 0;
                for (int local_f = 0; local_f < 32; local_f++)
                    for (int local_g = 0; local_g < 64; local_g++)
                        sum[local_f][local_g] = 0;
                for (int local_f = 0; local_f < 32; local_f++)
                    for (int local_g = 0; local_g < 64; local_g++)
                        if (local_f < f_count && local_g < g_count) {
                            int g = first_g + local_g;
                            int f = first_f + local_f;
                            if (g <= f && g != 5)
                                weight[local_f][local_g] = table[f];
                        }
                const uint s_trips = max(samples, 0);
                for (uint s_done = 0; s_done < s_trips; s_done += 32) {
                    const int s_held = min(s_trips - s_done, 32u);

                    // Fill the tiles in memory order.
                    for (int trip = 0; trip < 32; trip++)
                        for (int local_f = 0; local_f < 32; local_f++) {
                            table_tile[trip][local_f] = 0;
                            if (f_is_live[local_f] && trip < s_held) {
                                int s = s_done + trip;
                                int f = first_f + local_f;
                                table_tile[trip][local_f] = table[s * features + f];
                            }
                        }
                    for (int trip = 0; trip < 32; trip++)
                        for (int local_g = 0; local_g < 64; local_g++) {
                            table_tile2[trip][local_g] = 0;
                            if (g_is_live[local_g] && trip < s_held) {
                                int s = s_done + trip;
                                int g = first_g + local_g;
                                table_tile2[trip][local_g] = table[s * features + g];
                            }
                        }

                    // Run the trips that the tiles hold.
                    for (int local_f = 0; local_f < 32; local_f++)
                        for (int trip = 0; trip < s_held; trip++)
                            for (int local_g = 0; local_g < 64; local_g++)
                                sum[local_f][local_g] += table_tile[trip][local_f] * table_tile2[trip][local_g];
                }
                for (int local_f = 0; local_f < 32; local_f++)
                    for (int local_g = 0; local_g < 64; local_g++)
                        if (local_f < f_count && local_g < g_count) {
                            int g = first_g + local_g;
                            int f = first_f + local_f;
                            if (g <= f && g != 5)
                                out[f * features + g] = sum[local_f][local_g] * weight[local_f][local_g];
                        }
            }
        }
    } else {
        for (size_t old_item = get_local_id(0); old_item < 32; old_item += 1) {
            const size_t id_x = get_group_id(0) * 32 + old_item % 32;
            if (id_x >= old_size_x)
                continue;
            int f = id_x + get_global_offset(0);
            if (f >= features)
                continue;
            float weight = table[f];
            for (int g = 0; g <= f; g++) {
                if (g == 5)
                    continue;
                float sum = 0.0f;
                for (int s = 0; s < samples; s++)
                    sum += table[s * features + f] * table[s * features + g];
                out[f * features + g] = sum * weight;
            }
        }
    }
}
