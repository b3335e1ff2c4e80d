// Rows are not shared where their index is in an array that has no element for the extra row.
// Rewritten by clopt: coarsen. Launch k with the global size divided by (1, 2, 1) and any local
// size that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int w)
{
    int y = get_global_id(1) * 2 - get_global_offset(1);
    int row[2];
    int kept[2][2];
    #pragma unroll
    for (int item_y = 0; item_y < 2; item_y++) {
        row[item_y] = (y + item_y) * w;
        int kept_start[2] = {y + item_y, sizeof kept[item_y]};
        for (int element = 0; element < 2; element++)
            kept[item_y][element] = kept_start[element];
    }
    #pragma unroll
    for (int w = 0; w < 2; w++) {
        int out_value[2];
        #pragma unroll
        for (int item_y = 0; item_y < 2; item_y++)
            out_value[item_y] = out[8 + y + item_y] + w;
        #pragma unroll
        for (int item_y = 0; item_y < 2; item_y++)
            out[8 + y + item_y] = out_value[item_y];
    }
    int in_rows[3];
    #pragma unroll
    for (int item_y = 0; item_y < 2; item_y++)
        in_rows[item_y] = in[row[item_y]];
    in_rows[2] = in[row[1] + w];
    int out_value2[2];
    #pragma unroll
    for (int item_y = 0; item_y < 2; item_y++)
        out_value2[item_y] = in_rows[item_y] + in_rows[item_y + 1] + kept[item_y][1];
    #pragma unroll
    for (int item_y = 0; item_y < 2; item_y++)
        out[y + item_y] = out_value2[item_y];
}
