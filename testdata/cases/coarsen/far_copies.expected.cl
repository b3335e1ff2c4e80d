// What a value gains from one strided copy to the next may exceed an int, or go all the way round.
// Rewritten by clopt: coarsen. Launch k with the global size divided by (2, 1, 1) and any local
// size that divides it; the old sizes must divide evenly.
__kernel void k(__global long *out)
{
    const int stride_x = get_global_size(0);
    long big = (long)get_global_id(0) * 65536;
    #pragma unroll
    for (int item_x = 0; item_x < 2; item_x++)
        out[get_global_id(0) + item_x * stride_x] =
                (long)((ulong)big + 65536 * (ulong)(item_x * stride_x));
    if ((long)((ulong)big + 65536 * (ulong)stride_x) < 3000000000L) {
        #pragma unroll
        for (int j = 0; j < 2; j++) {
            long out_value[2];
            #pragma unroll
            for (int item_x = 0; item_x < 2; item_x++)
                out_value[item_x] = out[get_global_id(0) + item_x * stride_x] + (j + 1);
            #pragma unroll
            for (int item_x = 0; item_x < 2; item_x++)
                out[get_global_id(0) + item_x * stride_x] = out_value[item_x];
        }
    } else {
        for (int item_x = 0; item_x < 2; item_x++)
            if ((long)((ulong)big + 65536 * (ulong)(item_x * stride_x)) < 3000000000L)
                for (int j = 0; j < 2; j++)
                    out[get_global_id(0) + item_x * stride_x] += j + 1;
    }
}
