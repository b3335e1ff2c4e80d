// Rewritten by clopt: coarsen.
__kernel void visit(__global int *cells)
{
    const size_t place_y = get_global_id(1) - get_global_offset(1);
    const size_t worker_y = place_y / 16 / 4 * 16 + place_y % 16;
    if (place_y / 16 % 4 != 0 || worker_y >= (get_global_size(1) + 3) / 4)
        return;
    const size_t block_y = worker_y / 3 * 3;
    const int stride_y = min((int)((get_global_size(1) + 3) / 4 - block_y), 3);
    const size_t first_y = get_global_offset(1) + (worker_y + 3 * block_y);
    const size_t end_y = get_global_offset(1) + get_global_size(1);
    if (first_y + 3 * stride_y < end_y) {
        int cells_value[4];
        #pragma unroll
        for (int item_y = 0; item_y < 4; item_y++)
            cells_value[item_y] = cells[(first_y + item_y * stride_y) * 4 + get_global_id(0)] + 1;
        #pragma unroll
        for (int item_y = 0; item_y < 4; item_y++)
            cells[(first_y + item_y * stride_y) * 4 + get_global_id(0)] = cells_value[item_y];
    } else {
        for (int item_y = 0; item_y < 4; item_y++) {
            if (first_y + item_y * stride_y >= end_y)
                continue;
            cells[(first_y + item_y * stride_y) * 4 + get_global_id(0)] += 1;
        }
    }
}
