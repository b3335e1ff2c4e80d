// A test that moves to the top of the kernel cannot name a type that is declared below it.
// Rewritten by clopt: coarsen.
__kernel void k(__global int *out, int width, int height) {
    const size_t place_y = get_global_id(1) - get_global_offset(1);
    const size_t worker_y = place_y / 16 / 2 * 16 + place_y % 16;
    if (place_y / 16 % 2 != 0 || worker_y >= (get_global_size(1) + 1) / 2)
        return;
    const size_t first_y = get_global_offset(1) + worker_y * 2;
    const int x = get_global_id(0);
    const int y = first_y;
    const size_t end_y = get_global_offset(1) + get_global_size(1);
    if (first_y + 1 < end_y && x < width && y + 1 < height) {
        int out_value[2];
        #pragma unroll
        for (int item_y = 0; item_y < 2; item_y++)
            out_value[item_y] = out[(y + item_y) * width + x] + 1;
        typedef int Row;
        struct Pair {
            int first, second;
        };
        Row cast = (Row)y;
        Row converted = (long)y;
        #pragma unroll
        for (int item_y = 0; item_y < 2; item_y++)
            out[(y + item_y) * width + x] = out_value[item_y];
        int out_value2[2];
        #pragma unroll
        for (int item_y = 0; item_y < 2; item_y++)
            out_value2[item_y] = out[(y + item_y) * width + x] * (cast + item_y > 1 ? 2 : 3);
        #pragma unroll
        for (int item_y = 0; item_y < 2; item_y++)
            out[(y + item_y) * width + x] = out_value2[item_y];
        int out_value3[2];
        #pragma unroll
        for (int item_y = 0; item_y < 2; item_y++)
            out_value3[item_y] = out[(y + item_y) * width + x] + (converted + item_y > 2 ? 5 : 7);
        #pragma unroll
        for (int item_y = 0; item_y < 2; item_y++)
            out[(y + item_y) * width + x] = out_value3[item_y];
        int out_value4[2];
        #pragma unroll
        for (int item_y = 0; item_y < 2; item_y++)
            out_value4[item_y] = out[(y + item_y) * width + x] -
                                 (y + item_y < (int)sizeof(struct Pair) ? 11 : 13);
        #pragma unroll
        for (int item_y = 0; item_y < 2; item_y++)
            out[(y + item_y) * width + x] = out_value4[item_y];
    } else {
        for (int item_y = 0; item_y < 2; item_y++) {
            if (first_y + item_y >= end_y)
                continue;
            if (x < width && y + item_y < height) {
                out[(y + item_y) * width + x] += 1;
                typedef int Row;
                struct Pair {
                    int first, second;
                };
                Row cast = (Row)(y + item_y);
                Row converted = (long)(y + item_y);
                out[(y + item_y) * width + x] *= cast > 1 ? 2 : 3;
                out[(y + item_y) * width + x] += converted > 2 ? 5 : 7;
                out[(y + item_y) * width + x] -= y + item_y < (int)sizeof(struct Pair) ? 11 : 13;
            }
        }
    }
}
