// Each item makes each call, even one whose arguments are the same for all.
// Rewritten by clopt: coarsen. Launch k with the global size divided by (2, 1, 1) and the local
// size divided by (2, 1, 1); the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int size)
{
    const int i = get_global_id(0) * 2 - get_global_offset(0);
    #pragma unroll
    for (int item_x = 0; item_x < 2; item_x++) {
        if (i + item_x >= size)
            continue;
        if (size > 1000)
            printf("%d is too large\n", size);
        if (in[i + item_x] > 1000)
            printf("%d: %d\n", i + item_x, in[i + item_x]);
        out[i + item_x] = in[i + item_x];
    }
}
