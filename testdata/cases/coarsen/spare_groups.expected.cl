// On a CPU whole groups are spare. Neither size is a multiple of what a working group covers.
// Rewritten by clopt: widen, coarsen.
__kernel void k(__global const int *a, __global int *out, int pitch) {
    if (get_group_id(0) % 4 != 0 || get_group_id(1) % 3 != 0)
        return;
    const size_t worker_x =
            (get_global_id(0) - get_global_offset(0) - get_local_id(0)) / 4 + get_local_id(0);
    if (worker_x >= (get_global_size(0) + 3) / 4)
        return;
    const size_t first_x = get_global_offset(0) + worker_x * 4;
    const size_t worker_y =
            (get_global_id(1) - get_global_offset(1) - get_local_id(1)) / 3 + get_local_id(1);
    if (worker_y >= (get_global_size(1) + 2) / 3)
        return;
    const size_t first_y = get_global_offset(1) + worker_y * 3;
    int x = first_x;
    int y = first_y;
    const size_t end_x = get_global_offset(0) + get_global_size(0);
    const size_t end_y = get_global_offset(1) + get_global_size(1);
    if (first_x + 3 < end_x && first_y + 2 < end_y && ((size_t)out | (size_t)a) % 16 == 0 &&
        (pitch | get_global_offset(0)) % 4 == 0) {
        int4 out_value[3];
        #pragma unroll
        for (int item_y = 0; item_y < 3; item_y++)
            out_value[item_y] = *(__global int4 *)&out[(y + item_y) * pitch + x] +
                                (*(__global const int4 *)&a[(y + item_y) * pitch + x] *
                                 (y + item_y) +
                                 (x + (int4)(0, 1, 2, 3)));
        #pragma unroll
        for (int item_y = 0; item_y < 3; item_y++)
            *(__global int4 *)&out[(y + item_y) * pitch + x] = out_value[item_y];
    } else {
        for (int item_y = 0; item_y < 3; item_y++)
            for (int lane = 0; lane < 4; lane++) {
                if (first_x + lane >= end_x || first_y + item_y >= end_y)
                    continue;
                out[(y + item_y) * pitch + x + lane] +=
                        a[(y + item_y) * pitch + x + lane] * (y + item_y) + x + lane;
            }
    }
}
