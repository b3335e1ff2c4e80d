// What a value gains from one strided copy to the next may exceed an int.
// Launch k with the global size divided by (2, 1, 1) and any local size that divides it; the old
// sizes must divide evenly.
__kernel void k(__global long *out)
{
    const int stride_x = get_global_size(0);
    long big = (long)get_global_id(0) * 65536;
    #pragma unroll
    for (int item_x = 0; item_x < 2; item_x++)
        out[get_global_id(0) + item_x * stride_x] = big + 65536 * (long)(item_x * stride_x);
}
