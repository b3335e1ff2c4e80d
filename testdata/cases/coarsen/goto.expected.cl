// Labels and gotos stay within one item's turn.
// Rewritten by clopt: coarsen.
__kernel void k(__global const int *in, __global int *out)
{
    const size_t place_x = get_global_id(0) - get_global_offset(0);
    const size_t worker_x = place_x / 32768 / 4 * 32768 + place_x % 32768;
    if (place_x / 32768 % 4 != 0 || worker_x >= (get_global_size(0) + 3) / 4)
        return;
    const int stride_x = (get_global_size(0) + 3) / 4;
    const size_t first_x = get_global_offset(0) + worker_x;
    int i = first_x;
    const size_t end_x = get_global_offset(0) + get_global_size(0);
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++) {
        int rounds = 0;
        if (first_x + item_x * stride_x >= end_x)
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
