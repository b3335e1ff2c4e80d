// Every id and size query answers as in the original launch, in both dimensions of a non-square group.
__kernel void k(__global int8 *out) {
    int at = get_global_id(1) * get_global_size(0) + get_global_id(0);
    out[at] = (int8)((int)get_local_id(0), (int)get_local_id(1), (int)get_local_size(0), (int)get_local_size(1),
                     (int)get_group_id(0), (int)get_group_id(1), (int)get_num_groups(1), (int)get_global_size(1));
}

// Made by clopt from k (checksum a566c8c9). Launch k_opt with the global size divided by (2, 2, 1)
// and the local size divided by (2, 2, 1); the old sizes must divide evenly.
__kernel void k_opt(__global int8 *out) {
    const int stride_x = get_local_size(0);
    const size_t first_x =
            get_global_offset(0) + get_group_id(0) * get_local_size(0) * 2 + get_local_id(0);
    const size_t first_y = get_global_id(1) * 2 - get_global_offset(1);
    #pragma unroll
    for (int item_y = 0; item_y < 2; item_y++) {
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++) {
            int at = (first_y + item_y) * (get_global_size(0) * 2) + first_x + item_x * stride_x;
            out[at] = (int8)((int)(get_local_id(0) + item_x * stride_x),
                             (int)(get_local_id(1) * 2 + item_y), (int)(get_local_size(0) * 2),
                             (int)(get_local_size(1) * 2),
                             (int)get_group_id(0), (int)get_group_id(1), (int)get_num_groups(1),
                                     (int)(get_global_size(1) * 2));
        }
    }
}
