// Largest value of each work-group by a tree in local memory.
// Rewritten by clopt: minmax, serialize. Launch reduce_max with the global size divided by
// (256, 1, 1) and a local size of (1, 1, 1) in place of (256, 1, 1); the old sizes must divide
// evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void reduce_max(__global const int* in, __global int* out, __local int* best)
{
    const size_t first_x = get_global_id(0) * 256 - get_global_offset(0) * 255;
    for (int item_x = 0; item_x < 256; item_x++)
        best[item_x] = in[first_x + item_x];
    #pragma unroll
    for (int step = 128; step > 0; step >>= 1) {
        for (int item_x = 0; item_x < min(step, 256); item_x++)
            best[item_x] = max(best[item_x + step], best[item_x]);
    }
    for (int item_x = 0; item_x < 1; item_x++)
        out[get_group_id(0)] = best[0];
}
