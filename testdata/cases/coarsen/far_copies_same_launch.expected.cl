// The work-items that are left over would repeat the second copies of the others.
// Rewritten by clopt: coarsen.
__kernel void k(__global const int *in, __global int *out)
{
    const size_t place_x = get_global_id(0) - get_global_offset(0);
    const size_t worker_x = place_x / 32768 / 2 * 32768 + place_x % 32768;
    if (place_x / 32768 % 2 != 0 || worker_x >= (get_global_size(0) + 1) / 2)
        return;
    const int stride_x = (get_global_size(0) + 1) / 2;
    const size_t first_x = get_global_offset(0) + worker_x;
    const int i = first_x;
    const size_t end_x = get_global_offset(0) + get_global_size(0);
    if (first_x + stride_x < end_x) {
        int out_value[2];
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++)
            out_value[item_x] = out[i + item_x * stride_x] + (in[i + item_x * stride_x] + 1);
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++)
            out[i + item_x * stride_x] = out_value[item_x];
    } else {
        for (int item_x = 0; item_x < 2; item_x++) {
            if (first_x + item_x * stride_x >= end_x)
                continue;
            out[i + item_x * stride_x] += in[i + item_x * stride_x] + 1;
        }
    }
}
