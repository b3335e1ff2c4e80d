// The test for all items is built over the name `max` too, which has no step to shift by.
// Rewritten by clopt: widen, coarsen. Launch k with the global size divided by (32, 1, 1) and any
// local size that divides it; the old sizes must divide evenly.
__kernel void k(__global uint *out, int least) {
    const size_t block_x = (get_global_id(0) - get_global_offset(0)) / 4 * 4;
    const int stride_x = min((int)(get_global_size(0) - block_x), 4) * 16;
    const size_t first_x =
            get_global_offset(0) + (get_global_id(0) - get_global_offset(0) + block_x) * 16;
    uint x = first_x;
    if (max(least, 1) >= x + (stride_x + 15) && (size_t)out % 64 == 0 &&
        get_global_offset(0) % 16 == 0) {
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++)
            *(__global uint16 *)&out[x + item_x * stride_x] =
                    convert_uint16((int16)(1) >>
                                   ((int)(first_x + item_x * stride_x) +
                                    (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)));
    } else {
        for (int item_x = 0; item_x < 2; item_x++)
            for (int lane = 0; lane < 16; lane++)
                out[x + item_x * stride_x + lane] =
                        max(least, 1) < x + item_x * stride_x + lane ? 1
                        : 1 >> (first_x + item_x * stride_x + lane);
    }
}
