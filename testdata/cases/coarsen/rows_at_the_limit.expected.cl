// The last item's `y` is the largest int, so no row may be reached by counting it further. The taps
// lie too far apart for the first and the last to cover all rows.
// Rewritten by clopt: coarsen. Launch k with the global size divided by (1, 4, 1) and any local
// size that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int first)
{
    const size_t first_y = get_global_id(1) * 4 - get_global_offset(1) * 3;
    int x = get_global_id(0);
    int y = first + (int)first_y;
    int in_rows[10];
    #pragma unroll
    for (int item_y = 0; item_y < 4; item_y++)
        in_rows[item_y] = in[(y + item_y - first) * 8 + x];
    #pragma unroll
    for (int item_y = 0; item_y < 3; item_y++)
        in_rows[item_y + 4] = in[(y + (item_y + 1) - first + 3) * 8 + x];
    #pragma unroll
    for (int item_y = 0; item_y < 3; item_y++)
        in_rows[item_y + 7] = in[(y + (item_y + 1) - first + 6) * 8 + x];
    int out_value[4];
    #pragma unroll
    for (int item_y = 0; item_y < 4; item_y++)
        out_value[item_y] = in_rows[item_y] + 2 * in_rows[item_y + 3] +
                                   3 * in_rows[item_y + 6];
    #pragma unroll
    for (int item_y = 0; item_y < 4; item_y++)
        out[(y + item_y - first) * 8 + x] = out_value[item_y];
}
