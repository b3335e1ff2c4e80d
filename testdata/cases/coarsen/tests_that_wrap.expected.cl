// The last test only seems to imply the one before, since its shift wraps. `big` is 2^30 - 1.
// Rewritten by clopt: coarsen. Launch k with the global size divided by (4, 1, 1) and any local
// size that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int big, int n)
{
    const int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    int out_value[4];
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++)
        out_value[item_x] = in[i + item_x];
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++)
        out[i + item_x] = out_value[item_x];
    if (i + 3 < 32 && (big << 1) < n && ((big + 1) << 1) < n) {
        int out_value2[4];
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            out_value2[item_x] = out[i + item_x] + 1;
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            out[i + item_x] = out_value2[item_x];
    } else {
        for (int item_x = 0; item_x < 4; item_x++)
            if (i + item_x < 32 && (big << 1) < n && ((big + 1) << 1) < n)
                out[i + item_x] += 1;
    }
}
