// Each item's lower row is the next item's upper row.
// Rewritten by clopt: coarsen. Launch smooth with the global size divided by (1, 4, 1) and any
// local size that divides it; the old sizes must divide evenly.
__kernel void smooth(__global const int *in, __global int *out, int width, int height)
{
    int x = get_global_id(0);
    int y = get_global_id(1) * 4 - get_global_offset(1) * 3;
    if (y + 3 < height) {
        int in_rows[6];
        #pragma unroll
        for (int item_y = 0; item_y < 4; item_y++)
            in_rows[item_y] = in[(y + item_y) * width + x];
        #pragma unroll
        for (int item_y = 0; item_y < 2; item_y++)
            in_rows[item_y + 4] = in[(y + (item_y + 2) + 2) * width + x];
        int out_value[4];
        #pragma unroll
        for (int item_y = 0; item_y < 4; item_y++)
            out_value[item_y] = in_rows[item_y] + 2 * in_rows[item_y + 1] + in_rows[item_y + 2];
        #pragma unroll
        for (int item_y = 0; item_y < 4; item_y++)
            out[(y + item_y) * width + x] = out_value[item_y];
    } else {
        for (int item_y = 0; item_y < 4; item_y++) {
            if (y + item_y >= height)
                continue;
            out[(y + item_y) * width + x] = in[(y + item_y) * width + x] +
                                            2 * in[(y + item_y + 1) * width + x] +
                                            in[(y + item_y + 2) * width + x];
        }
    }
}
