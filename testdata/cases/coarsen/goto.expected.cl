// Labels and gotos stay within one item's turn.
__kernel void k(__global const int *in, __global int *out)
{
    if (get_global_id(0) - get_global_offset(0) >= (get_global_size(0) + 3) / 4)
        return;
    const int stride_x = (get_global_size(0) + 3) / 4;
    int i = get_global_id(0);
    const size_t end_x = get_global_offset(0) + get_global_size(0);
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++) {
        int rounds = 0;
        if (get_global_id(0) + item_x * stride_x >= end_x)
            continue;
        int v = in[i + item_x * stride_x];
        if (v < 0)
            goto done;
        again:
            rounds++;
        v /= 2;
        if (v)
            goto again;
        done:
            out[i + item_x * stride_x] = rounds;
    }
}
