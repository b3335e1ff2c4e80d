// The second time round, the counter goes on from where it was.
// Rewritten by clopt: coarsen. Launch k with the global size divided by (2, 1, 1) and any local
// size that divides it; the old sizes must divide evenly.
__kernel void k(__global int *out, int n)
{
    const int stride_x = get_global_size(0);
    const int id = get_global_id(0);
    #pragma unroll
    for (int item_x = 0; item_x < 2; item_x++) {
        int rounds = 0;
        int i = id + item_x * stride_x;
        again:
            rounds++;
        while (i < n) {
            out[i] += rounds;
            i += 64;
        }
        if (rounds < 2)
            goto again;
    }
}
