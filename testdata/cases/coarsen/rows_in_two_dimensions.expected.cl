// Neighbouring loads that cannot be made ahead as the rows of a stencil. `width` is 9.
// Rewritten by clopt: coarsen. Launch k with the global size divided by (2, 2, 1) and any local
// size that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int width, int n)
{
    const int x = get_global_id(0) * 2 - get_global_offset(0);
    const int y = get_global_id(1) * 2 - get_global_offset(1);
    __global int *cell = out + y * 8 + x;
    int cell_value[2][2];
    #pragma unroll
    for (int item_y = 0; item_y < 2; item_y++) {
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++)
            cell_value[item_y][item_x] = in[(y + item_y) * width + x + item_x] +
                                         in[(y + item_y) * width + x + item_x + 1];
    }
    #pragma unroll
    for (int item_y = 0; item_y < 2; item_y++) {
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++)
            (cell + 8 * item_y + item_x)[0] = cell_value[item_y][item_x];
    }
    for (int j = 0; j < n; j++) {
        int sum[2];
        #pragma unroll
        for (int item_y = 0; item_y < 2; item_y++) {
            const int n = (y + item_y) * width; // it hides a name, so it is not worked out again
            sum[item_y] = in[n] + in[n + width];
        }
        int cell_value2[2][2];
        #pragma unroll
        for (int item_y = 0; item_y < 2; item_y++) {
            #pragma unroll
            for (int item_x = 0; item_x < 2; item_x++)
                cell_value2[item_y][item_x] = (cell + 8 * item_y + item_x)[32] + sum[item_y];
        }
        #pragma unroll
        for (int item_y = 0; item_y < 2; item_y++) {
            #pragma unroll
            for (int item_x = 0; item_x < 2; item_x++)
                (cell + 8 * item_y + item_x)[32] = cell_value2[item_y][item_x];
        }
    }
}
