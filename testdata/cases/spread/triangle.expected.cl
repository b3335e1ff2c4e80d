// Rewritten by clopt: spread, tile, replay.
__kernel void correlate(__global float *out, __global const float *table, int features, int samples)
{
    __local char f_is_live[8];
    __local char g_is_live[16];
    __local float table_tile[8][8] __attribute__((aligned(16)));
    __local float table_tile2[8][16] __attribute__((aligned(16)));
    if (get_local_size(0) == 16 && get_work_dim() <= 1 &&
        ((size_t)table - (size_t)out) / 4 >= (ulong)features * features - features &&
        ((size_t)out - (size_t)table) / 4 >= (ulong)features * samples &&
        ((size_t)out - (size_t)table + 4 * (size_t)features) / 4 >= (ulong)features * samples &&
        ((size_t)table - (size_t)out - 4 * (size_t)features) / 4 >=
            (ulong)features * features - features - 1) {
        // Under the host's launch, its groups play groups of 16: spare ones do nothing, and too
        // few take turns.
        const size_t member = get_local_id(0);
        const size_t groups_x = (get_global_size(0) + 7) / 8 * 2;
        for (size_t group = get_group_id(0); group < groups_x; group += get_num_groups(0)) {
            // A group takes a block of 8 values of f by 16 values of g.
            const uint item = member;
            const int first_f = get_global_offset(0) + group / 2 * 8;
            int f_count = min((int)(get_global_size(0) - group / 2 * 8), 8);
            if (first_f >= features - 1)
                continue;
            f_count = min(f_count, features - 1 - first_f);

            // What stood around the loop runs once.
            if (group % 2 == 0)
                for (int local_f = item; local_f < f_count; local_f += 16) {
                    int f = first_f + local_f;
                    out[f * features + f] = 1.0f;
                }

            // 2 groups share the loop over g.
            int least_g = 2147483647;
            for (int local_f = 0; local_f < f_count; local_f++) {
                int f = first_f + local_f;
                least_g = min(least_g, f + 1);
            }

            // Without this, PoCL may give a whole group one answer to a test.
            barrier(CLK_LOCAL_MEM_FENCE);
            const uint g_span = least_g < features ? (uint)features - least_g : 0;
            for (uint g_offset = group % 2 * 16; g_offset < g_span; g_offset += 32) {
                const int first_g = least_g + g_offset;
                const int g_count = min(g_span - g_offset, 16u);
                barrier(CLK_LOCAL_MEM_FENCE);

                // Note where the block has work to do.
                for (int local_f = item; local_f < 8; local_f += 16) {
                    int is_live = 0;
                    for (int local_g = g_count - 1; local_g >= 0 && !is_live; local_g--)
                        if (local_f < f_count && local_g < g_count) {
                            int g = first_g + local_g;
                            int f = first_f + local_f;
                            if (g >= f + 1)
                                is_live = 1;
                        }
                    f_is_live[local_f] = is_live;
                }
                for (int local_g = item; local_g < 16; local_g += 16) {
                    int is_live = 0;
                    for (int local_f = f_count - 1; local_f >= 0 && !is_live; local_f--)
                        if (local_f < f_count && local_g < g_count) {
                            int g = first_g + local_g;
                            int f = first_f + local_f;
                            if (g >= f + 1)
                                is_live = 1;
                        }
                    g_is_live[local_g] = is_live;
                }
                barrier(CLK_LOCAL_MEM_FENCE);
                int is_busy = 0;
                for (int local_g = 0; local_g < g_count && !is_busy; local_g++)
                    is_busy = g_is_live[local_g];

                // Without this, PoCL may give a whole group one answer to a test.
                barrier(CLK_LOCAL_MEM_FENCE);
                if (is_busy) {
                    float out_value[8] = {0};
                    #pragma unroll
                    for (int own_f = 0; own_f < 8; own_f++) {
                        const int local_f = item / 16 * 4 + own_f % 4 + own_f / 4 * 4;
                        const int local_g = item % 16;
                        if (local_f < f_count && local_g < g_count) {
                            int g = first_g + local_g;
                            int f = first_f + local_f;
                            if (g >= f + 1)
                                if (samples > 0)
                                    out_value[own_f] = out[f * features + g];
                        }
                    }
                    const uint s_trips = max(samples, 0);
                    for (uint next = 0; next < s_trips + 8; next += 8) {
                        // Fetch the next trips' cells in memory order.
                        float table_ahead[4] = {0};
                        #pragma unroll
                        for (int cell = 0; cell < 4; cell++) {
                            const int local_f = item % 8;
                            const int trip = item / 8 + 2 * cell;
                            if (f_is_live[local_f] && next + trip < s_trips) {
                                int s = next + trip;
                                int f = first_f + local_f;
                                table_ahead[cell] = table[s * features + f];
                            }
                        }
                        float table_ahead2[8] = {0};
                        #pragma unroll
                        for (int cell = 0; cell < 8; cell++) {
                            const int local_g = item;
                            const int trip = cell;
                            if (g_is_live[local_g] && next + trip < s_trips) {
                                int s = next + trip;
                                int g = first_g + local_g;
                                table_ahead2[cell] = table[s * features + g];
                            }
                        }

                        // Run the trips that the tiles hold.
                        const uint s_done = next - 8;
                        const int s_held = next ? min(s_trips - s_done, 8u) : 0;
                        #pragma unroll 8
                        for (int trip = 0; trip < s_held; trip++) {
                            #pragma unroll
                            for (int own_f = 0; own_f < 8; own_f++) {
                                const int local_f = item / 16 * 4 + own_f % 4 + own_f / 4 * 4;
                                const int local_g = item % 16;
                                out_value[own_f] += table_tile[trip][local_f] * table_tile2[trip][local_g];
                            }
                        }
                        barrier(CLK_LOCAL_MEM_FENCE);

                        // Refill the tiles.
                        #pragma unroll
                        for (int cell = 0; cell < 4; cell++)
                            table_tile[item / 8 + 2 * cell][item % 8] = table_ahead[cell];
                        #pragma unroll
                        for (int cell = 0; cell < 8; cell++)
                            table_tile2[cell][item] = table_ahead2[cell];
                        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
                    }

                    // Without this, PoCL may give a whole group one answer to a test.
                    barrier(CLK_LOCAL_MEM_FENCE);
                    #pragma unroll
                    for (int own_f = 0; own_f < 8; own_f++) {
                        const int local_f = item / 16 * 4 + own_f % 4 + own_f / 4 * 4;
                        const int local_g = item % 16;
                        if (local_f < f_count && local_g < g_count) {
                            int g = first_g + local_g;
                            int f = first_f + local_f;
                            if (g >= f + 1) {
                                if (samples > 0)
                                    out[f * features + g] = out_value[own_f];
                                out[g * features + f] = out[f * features + g];
                            }
                        }
                    }

                    // Without this, PoCL may give a whole group one answer to a test.
                    barrier(CLK_LOCAL_MEM_FENCE);

                    // PoCL may crash if a barrier ends the branch.
                    volatile int spacer = 0;
                }
            }
            barrier(CLK_LOCAL_MEM_FENCE);
        }
    } else {
        // The original code. Its two barriers guard no data: without them, PoCL runs a work-item
        // twice in groups that are 1 wide.
        barrier(CLK_LOCAL_MEM_FENCE);

        // Always true, but it keeps PoCL from adding barriers to loops.
        if (get_global_id(0) - get_global_offset(0) < get_global_size(0)) {
            int f = get_global_id(0);
            int s, g;
            if (f < features - 1) {
                out[f * features + f] = 1.0f;
                for (g = f + 1; g < features; g++) {
                    for (s = 0; s < samples; s++)
                        out[f * features + g] += table[s * features + f] * table[s * features + g];
                    out[g * features + f] = out[f * features + g];
                }
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
