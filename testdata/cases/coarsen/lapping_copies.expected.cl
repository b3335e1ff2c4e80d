// The first and the last copy pass the test, and in that order, but those between them do not.
// Rewritten by clopt: coarsen. Launch k with the global size divided by (4, 1, 1) and any local
// size that divides it; the old sizes must divide evenly.
__kernel void k(__global uchar *out)
{
    const int stride_x = get_global_size(0);
    uint hash = (uint)get_global_id(0) * 65535u;
    if ((long)hash + 196605 * (long)stride_x < 0x40000000) {
        #pragma unroll
        for (int j = 0; j < 2; j++) {
            uchar out_value[4];
            #pragma unroll
            for (int item_x = 0; item_x < 4; item_x++)
                out_value[item_x] = out[get_global_id(0) + item_x * stride_x] + (j + 1);
            #pragma unroll
            for (int item_x = 0; item_x < 4; item_x++)
                out[get_global_id(0) + item_x * stride_x] = out_value[item_x];
        }
    } else {
        for (int item_x = 0; item_x < 4; item_x++)
            if (hash + 65535 * (uint)(item_x * stride_x) < 0x40000000u)
                for (int j = 0; j < 2; j++)
                    out[get_global_id(0) + item_x * stride_x] += j + 1;
    }
}
