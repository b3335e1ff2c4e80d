// Rows of an odd pitch and a launch offset fail the test for alignment, and keep their vectors.
// Rewritten by clopt: widen, coarsen.
__kernel void k(__global const float *in, __global float *out, int pitch, int height)
{
    if (get_global_id(0) - get_global_offset(0) >= (get_global_size(0) + 3) / 4)
        return;
    const size_t first_x = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const size_t place_y = get_global_id(1) - get_global_offset(1);
    const size_t worker_y = place_y / 16 / 2 * 16 + place_y % 16;
    if (place_y / 16 % 2 != 0 || worker_y >= (get_global_size(1) + 1) / 2)
        return;
    const size_t first_y = get_global_offset(1) + worker_y * 2;
    int x = first_x;
    int y = first_y;
    const size_t end_x = get_global_offset(0) + get_global_size(0);
    const size_t end_y = get_global_offset(1) + get_global_size(1);
    if (first_x + 3 < end_x && first_y + 1 < end_y && x + 3 < pitch && y + 1 < height) {
        float4 out_value[2];
        #pragma unroll
        for (int item_y = 0; item_y < 2; item_y++)
            out_value[item_y] = vload4(0, &in[(y + item_y) * pitch + x]) -
                                vload4(0, &in[(y + item_y + 1) * pitch + x + 1]);
        #pragma unroll
        for (int item_y = 0; item_y < 2; item_y++)
            vstore4(out_value[item_y], 0, &out[(y + item_y) * pitch + x]);
    } else {
        for (int item_y = 0; item_y < 2; item_y++)
            for (int lane = 0; lane < 4; lane++) {
                if (first_x + lane >= end_x || first_y + item_y >= end_y)
                    continue;
                if (x + lane < pitch && y + item_y < height)
                    out[(y + item_y) * pitch + x + lane] =
                            in[(y + item_y) * pitch + x + lane] -
                            in[(y + item_y + 1) * pitch + x + lane + 1];
            }
    }
}
