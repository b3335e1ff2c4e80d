// `count` and `kept` last across jumps, so neither declaration may move closer to its uses.
// Rewritten by clopt: coarsen. Launch k with the global size divided by (4, 1, 1) and any local
// size that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++) {
        int count = 0;
        int trips = 0;
        int kept;
        again:
            trips++;
        out[i + item_x] += in[max(i + item_x - 1, 0)] + count++;
        if (trips < n)
            goto again;
        for (int j = 0; j < n; j++) {
            if (j > 0)
                goto use;
            kept = in[i + item_x];
        use:
            out[i + item_x + 32] += kept;
        }
    }
}
