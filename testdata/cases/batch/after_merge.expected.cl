// The rule of a batch has no room for that of a merge.
__kernel void k(__global int *out, int at) { out[get_global_id(0)] += at; }

// Made by clopt from k (checksum e65d16ee). Launch k_opt with the global size divided by (2, 1, 1)
// and any local size that divides it; the old sizes must divide evenly.
__kernel void k_opt(__global int *out, int at) {
    const int stride_x = get_global_size(0);
    int out_value[2];
    #pragma unroll
    for (int item_x = 0; item_x < 2; item_x++)
        out_value[item_x] = out[get_global_id(0) + item_x * stride_x] + at;
    #pragma unroll
    for (int item_x = 0; item_x < 2; item_x++)
        out[get_global_id(0) + item_x * stride_x] = out_value[item_x];
}
