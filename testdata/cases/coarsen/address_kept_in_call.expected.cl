// The argument of a built-in keeps the address, so `value` must outlive the item's first turn.
// Rewritten by clopt: coarsen.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const size_t place_x = get_global_id(0) - get_global_offset(0);
    const size_t worker_x = place_x / 32768 / 4 * 32768 + place_x % 32768;
    if (place_x / 32768 % 4 != 0 || worker_x >= (get_global_size(0) + 3) / 4)
        return;
    const int stride_x = (get_global_size(0) + 3) / 4;
    const size_t first_x = get_global_offset(0) + worker_x;
    int i = first_x;
    const size_t end_x = get_global_offset(0) + get_global_size(0);
    if (first_x + 3 * stride_x < end_x) {
        int *kept[4];
        int value[4];
        int size[4];
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++) {
            value[item_x] = in[i + item_x * stride_x];
            size[item_x] = abs(*(kept[item_x] = &value[item_x]));
        }
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            out[i + item_x * stride_x] = size[item_x];
        if (n > 3) {
            #pragma unroll
            for (int item_x = 0; item_x < 4; item_x++)
                out[i + item_x * stride_x + 32] = *kept[item_x];
        }
    } else {
        for (int item_x = 0; item_x < 4; item_x++) {
            int *kept;
            if (first_x + item_x * stride_x >= end_x)
                continue;
            int value = in[i + item_x * stride_x];
            int size = abs(*(kept = &value));
            out[i + item_x * stride_x] = size;
            if (n > 3)
                out[i + item_x * stride_x + 32] = *kept;
        }
    }
}
