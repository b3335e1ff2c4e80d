// The argument of a built-in keeps the address, so `value` must outlive the item's first turn.
__kernel void k(__global const int *in, __global int *out, int n)
{
    if (get_global_id(0) - get_global_offset(0) >= (get_global_size(0) + 3) / 4)
        return;
    const int stride_x = (get_global_size(0) + 3) / 4;
    int i = get_global_id(0);
    const size_t end_x = get_global_offset(0) + get_global_size(0);
    if (get_global_id(0) + 3 * stride_x < end_x) {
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
            if (get_global_id(0) + item_x * stride_x >= end_x)
                continue;
            int value = in[i + item_x * stride_x];
            int size = abs(*(kept = &value));
            out[i + item_x * stride_x] = size;
            if (n > 3)
                out[i + item_x * stride_x + 32] = *kept;
        }
    }
}
