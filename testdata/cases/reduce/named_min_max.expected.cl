// The parameters hide two built-ins that the new code would like to call.
// Rewritten by clopt: reduce, replay.
__kernel void k(__global const int *restrict data, __global int *bins, int min, int max) {
    // Under the host's launch, its groups play groups of 1: spare ones do nothing, and too few
    // take turns.
    const ulong groups = (ulong)get_global_size(0) * get_global_size(1);
    const ulong host_group = (ulong)get_group_id(1) * get_num_groups(0) + get_group_id(0);
    const ulong spacing = (ulong)get_num_groups(0) * get_num_groups(1) / groups > 1
                          ? (ulong)get_num_groups(0) * get_num_groups(1) / groups : 1UL;
    if (host_group % spacing != 0)
        return;
    if (get_local_id(1) * get_local_size(0) + get_local_id(0) != 0)
        return;
    for (ulong group = host_group / spacing; group < groups;
         group += (ulong)get_num_groups(0) * get_num_groups(1)) {
        const size_t group_x = group % get_global_size(0);
        const size_t group_y = group / get_global_size(0);
        int bins_part[7];
        for (int cell = 0; cell < 7; cell++)
            bins_part[cell] = -2147483647 - 1;

        // The group does the work of 1 of the old work-items.
        const uint first_x = group_x;
        const uint end_x =
                first_x + 1 < (uint)get_global_size(0) ? first_x + 1 : (uint)get_global_size(0);
        for (uint id_x = first_x; id_x < end_x; id_x += 1) {
            int value = data[((size_t)id_x + get_global_offset(0)) * 4 + (group_y + get_global_offset(1))];
            if (value >= min && value < max)
                bins_part[value % 4 + 3] = bins_part[value % 4 + 3] > value + 20
                                           ? bins_part[value % 4 + 3] : value + 20;
        }

        // Each cell that the group has touched gets one atomic.
        for (int cell = 0; cell < 7; cell++)
            if (bins_part[cell] != -2147483647 - 1)
                atomic_max(&bins[cell - 3], bins_part[cell]);
    }
}
