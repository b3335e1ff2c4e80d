// `total` is the same for all that stay, but an item that has left never adds it up, and must not
// store it. PoCL takes no such return, so all or none of a group leave, and the text is the test.
// Launch k with the global size divided by (2, 1, 1) and the local size divided by (2, 1, 1); the
// old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, __local int *line, int n)
{
    const int stride_x = get_local_size(0);
    int i = get_global_offset(0) + get_group_id(0) * get_local_size(0) * 2 + get_local_id(0);
    int lid = get_local_id(0);
    bool is_needed = 0;
    for (int item_x = 0; item_x < 2; item_x++) {
        const bool has_left = i + item_x * stride_x >= n;
        if (!has_left)
            is_needed = 1;
    }
    if (!is_needed)
        return;
    int total[2];
    #pragma unroll
    for (int item_x = 0; item_x < 2; item_x++)
        total[item_x] = 1;
    if (i + stride_x < n) {
        #pragma unroll
        for (int j = 0; j < 3; j++) {
            int in_shared = in[j];
            #pragma unroll
            for (int item_x = 0; item_x < 2; item_x++) {
                total[item_x] += in_shared & 7;
                line[lid + item_x * stride_x] = total[item_x] + i + item_x * stride_x;
            }
        }
    } else {
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++) {
            const bool has_left = i + item_x * stride_x >= n;
            {
                if (!has_left)
                    for (int j = 0; j < 3; j++) {
                        total[item_x] += in[j] & 7;
                        line[lid + item_x * stride_x] = total[item_x] + i + item_x * stride_x;
                    }
            }
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    #pragma unroll
    for (int item_x = 0; item_x < 2; item_x++) {
        const bool has_left = i + item_x * stride_x >= n;
        if (!has_left)
            out[get_group_id(0)] = total[item_x] + line[0];
    }
}
