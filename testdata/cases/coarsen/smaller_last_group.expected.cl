// In OpenCL 2.0 the last group may be smaller, so its own size does not tell where it starts.
// Rewritten by clopt: coarsen. Launch k with the global size divided by (2, 1, 1) and the local
// size divided by (2, 1, 1); the old sizes must divide evenly.
__kernel void k(__global int *out)
{
    const int stride_x = get_local_size(0);
    const size_t first_x = get_global_offset(0) + get_group_id(0) * get_enqueued_local_size(0) * 2 +
                           get_local_id(0);
    #pragma unroll
    for (int item_x = 0; item_x < 2; item_x++)
        out[first_x + item_x * stride_x] = get_local_id(0) + item_x * stride_x;
}
