// The work-items that are left over would repeat the second copies of the others.
__kernel void k(__global const int *in, __global int *out)
{
    if (get_global_id(0) - get_global_offset(0) >= (get_global_size(0) + 1) / 2)
        return;
    const int stride_x = (get_global_size(0) + 1) / 2;
    const int i = get_global_id(0);
    const size_t end_x = get_global_offset(0) + get_global_size(0);
    if (get_global_id(0) + stride_x < end_x) {
        int out_value[2];
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++)
            out_value[item_x] = out[i + item_x * stride_x] + (in[i + item_x * stride_x] + 1);
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++)
            out[i + item_x * stride_x] = out_value[item_x];
    } else {
        for (int item_x = 0; item_x < 2; item_x++) {
            if (get_global_id(0) + item_x * stride_x >= end_x)
                continue;
            out[i + item_x * stride_x] += in[i + item_x * stride_x] + 1;
        }
    }
}
