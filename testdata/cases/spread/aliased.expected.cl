// With one buffer for both, each trip loads what the last one stored.
// Rewritten by clopt: spread, replay.
__kernel void shift(__global const int *src, __global int *dst, int width)
{
    if (((size_t)src - (size_t)dst - 4) / 4 >=
        (ulong)(get_global_offset(0) + get_global_size(0)) * width - 1 &&
        ((size_t)dst - (size_t)src + 4) / 4 >=
            (ulong)(get_global_offset(0) + get_global_size(0)) * width - 1) {
        // Under the host's launch, its groups play groups of 16: spare ones do nothing, and too
        // few take turns.
        const size_t groups_x = get_global_size(0) * 2;
        for (size_t group = get_group_id(0); group < groups_x; group += get_num_groups(0)) {
            for (size_t member = get_local_id(0); member < 16; member += get_local_size(0)) {
                // A group takes a block of 1 values of y by 32 values of x.
                const uint item = member;
                const int first_y = get_global_offset(0) + group / 2;
                int y_count = min((int)(get_global_size(0) - group / 2), 1);

                // 2 groups share the loop over x.
                const uint x_span = max(width - 1, 0);
                for (uint x_offset = group % 2 * 32; x_offset < x_span; x_offset += 64) {
                    const int first_x = x_offset;
                    const int x_count = min(x_span - x_offset, 32u);
                    #pragma unroll
                    for (int own_x = 0; own_x < 2; own_x++) {
                        const int local_y = item / 16;
                        const int local_x = item % 16 + own_x * 16;
                        if (local_y < y_count && local_x < x_count) {
                            int y = first_y + local_y;
                            int x = first_x + local_x;
                            dst[y * width + x + 1] = src[y * width + x] + 1;
                        }
                    }
                }
            }
        }
    } else {
        int y = get_global_id(0);
        for (int x = 0; x < width - 1; x++)
            dst[y * width + x + 1] = src[y * width + x] + 1;
    }
}
