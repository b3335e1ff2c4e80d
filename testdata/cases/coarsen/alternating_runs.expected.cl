// Long enough for several runs of working and spare items. Each cell counts its visits.
// Rewritten by clopt: coarsen.
__kernel void visit(__global int *cells)
{
    const size_t place_x = get_global_id(0) - get_global_offset(0);
    const size_t worker_x = place_x / 32768 / 3 * 32768 + place_x % 32768;
    if (place_x / 32768 % 3 != 0 || worker_x >= (get_global_size(0) + 2) / 3)
        return;
    const int stride_x = (get_global_size(0) + 2) / 3;
    const size_t first_x = get_global_offset(0) + worker_x;
    const size_t end_x = get_global_offset(0) + get_global_size(0);
    if (first_x + 2 * stride_x < end_x) {
        int cells_value[3];
        #pragma unroll
        for (int item_x = 0; item_x < 3; item_x++)
            cells_value[item_x] = cells[first_x + item_x * stride_x] + 1;
        #pragma unroll
        for (int item_x = 0; item_x < 3; item_x++)
            cells[first_x + item_x * stride_x] = cells_value[item_x];
    } else {
        for (int item_x = 0; item_x < 3; item_x++) {
            if (first_x + item_x * stride_x >= end_x)
                continue;
            cells[first_x + item_x * stride_x] += 1;
        }
    }
}
