// Dimension 0 walks down the rows, against the layout.
// Rewritten by clopt: swap, coarsen, replay.
__kernel void scale(__global int *a, __global const int *factor, int pitch)
{
    // Under the host's launch, each work-item plays one of a range whose dimensions are exchanged.
    size_t id_x = get_global_id(0) - get_global_offset(0);
    size_t id_y = get_global_id(1) - get_global_offset(1);
    if (get_global_size(0) != get_global_size(1)) {
        const ulong item = (ulong)id_y * get_global_size(0) + id_x;
        id_x = item % get_global_size(1);
        id_y = item / get_global_size(1);
    }
    const size_t place_y = id_y;
    const size_t worker_y = place_y / 16 / 4 * 16 + place_y % 16;
    if (place_y / 16 % 4 != 0 || worker_y >= (get_global_size(0) + 3) / 4)
        return;
    const size_t first_y = get_global_offset(1) + worker_y * 4;
    int row = first_y - get_global_offset(1) + get_global_offset(0);
    int column = id_x + get_global_offset(1);
    const size_t end_y = get_global_offset(1) + get_global_size(0);
    if (first_y + 3 < end_y) {
        int a_value[4];
        #pragma unroll
        for (int item_y = 0; item_y < 4; item_y++)
            a_value[item_y] = a[(row + item_y) * pitch + column] * factor[row + item_y];
        #pragma unroll
        for (int item_y = 0; item_y < 4; item_y++)
            a[(row + item_y) * pitch + column] = a_value[item_y];
    } else {
        for (int item_y = 0; item_y < 4; item_y++) {
            if (first_y + item_y >= end_y)
                continue;
            a[(row + item_y) * pitch + column] *= factor[row + item_y];
        }
    }
}
