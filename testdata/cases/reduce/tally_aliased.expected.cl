// The bins follow the data in one buffer, so the test fails and the original runs.
__kernel void k(__global const uint *data, __global uint *bins, int n) {
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        atomic_inc(&bins[n + data[i] % 8]);
}

// Made by clopt from k (checksum 16176a74). Launch k_opt with a global size of (x / 32 * 32, y, z)
// in place of (x, y, z) and a local size of (32, 1, 1), whatever it was; the old sizes must divide
// evenly.
__kernel __attribute__((reqd_work_group_size(32, 1, 1)))
void k_opt(__global const uint *data, __global uint *bins, int n) {
    __local uint bins_part[1024];
    const size_t old_size_x = get_num_groups(0) * 32;
    if ((long)old_size_x + n <= 2147483648L && (size_t)data - (size_t)bins >= 4096 &&
        ((size_t)bins - (size_t)data) / 4 >= (size_t)n) {
        const uint item = get_local_id(0);
        for (int cell = item; cell < 1024; cell += 32)
            bins_part[cell] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);

        // The group does the work of 32 of the old work-items.
        const uint first_x = get_group_id(0) * 32;
        const uint end_x = min(first_x + 32, (uint)old_size_x);
        for (uint id_x = first_x + item; id_x < end_x; id_x += 32) {
            for (int i = (size_t)id_x + get_global_offset(0); i < n; i += old_size_x) {
                const uint bin = n + data[i] % 8;
                if (bin < 1024)
                    atomic_inc(&bins_part[bin]);
                else
                    atomic_inc(&bins[bin]);
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        // Each cell that the group has touched gets one atomic.
        for (int cell = item; cell < 1024; cell += 32)
            if (bins_part[cell] != 0)
                atomic_add(&bins[cell], bins_part[cell]);

        // Without this, PoCL may give a whole group one answer to a test.
        barrier(CLK_LOCAL_MEM_FENCE);
    } else {
        for (size_t old_item = get_local_id(0); old_item < 32; old_item += 32) {
            const size_t id_x2 = get_group_id(0) * 32 + old_item % 32;
            for (int i = id_x2 + get_global_offset(0); i < n; i += old_size_x)
                atomic_inc(&bins[n + data[i] % 8]);
        }
    }
}
