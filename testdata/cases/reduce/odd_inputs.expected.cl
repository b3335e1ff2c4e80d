// The loop needs a compound literal and a constant parameter's address, and `max` is taken.
// Afterwards one work-item stores to cells that the others have loaded.
int fetch(const int *from) { return *from; }

// Rewritten by clopt: reduce, replay.
__kernel void k(__global int *a, const int max) {
    __local int top_parts[4];
    if (get_local_size(0) == 4 && get_work_dim() <= 1) {
        // Under the host's launch, its groups play groups of 4: spare ones do nothing, and too few
        // take turns.
        const size_t member = get_local_id(0);
        for (size_t group = get_group_id(0); group < get_global_size(0);
             group += get_num_groups(0)) {
            int own_max = max;
            const uint item = member;

            // The work-items of the group take turns with the trips of a loop.
            int top_part = -2147483647 - 1;
            {
                __private int *weights = (__private int[]){1, 2};
                weights[0] = 5;
                int n = fetch(&own_max), row = (group + get_global_offset(0)) * n;
                const uint trips = n > 0 ? (uint)n : 0;
                #pragma unroll 32
                for (uint trip = item; trip < trips; trip += 4) {
                    const int t = trip;
                    if (a[row + t] * weights[t % 2] > top_part)
                        top_part = a[row + t] * weights[t % 2];
                }
            }

            // Their parts are combined in a tree.
            top_parts[item] = top_part;
            for (uint gap = 2; gap > 0; gap /= 2) {
                barrier(CLK_LOCAL_MEM_FENCE);
                if (item < gap)
                    top_parts[item] = top_parts[item] > top_parts[item + gap] ? top_parts[item]
                                      : top_parts[item + gap];
            }
            barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
            const int top_total = top_parts[0];

            // One of them does the rest.
            if (item == 0) {
                __private int *weights = (__private int[]){1, 2};
                weights[0] = 5;
                int n = fetch(&own_max), row = (group + get_global_offset(0)) * n, top = 0;
                if (top_total > 0)
                    top = top_total;
                for (int t = 0; t < n; t++)
                    a[row + t] -= top;
            }
            barrier(CLK_LOCAL_MEM_FENCE);
        }
    } else {
        // The original code. Its two barriers guard no data: without them, PoCL runs a work-item
        // twice in groups that are 1 wide.
        barrier(CLK_LOCAL_MEM_FENCE);

        // Always true, but it keeps PoCL from adding barriers to loops.
        if (get_global_id(0) - get_global_offset(0) < get_global_size(0)) {
            __private int *weights = (__private int[]){1, 2};
            weights[0] = 5;
            int n = fetch(&max), row = get_global_id(0) * n, top = 0;
            for (int t = 0; t < n; t++)
                if (a[row + t] * weights[t % 2] > top)
                    top = a[row + t] * weights[t % 2];
            for (int t = 0; t < n; t++)
                a[row + t] -= top;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
