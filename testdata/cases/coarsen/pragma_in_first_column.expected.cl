// A hint from the first column lines up with its loop, once that is rewritten.
// Rewritten by clopt: coarsen. Launch k with the global size divided by (2, 1, 1) and any local
// size that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0) * 2 - get_global_offset(0);
    #pragma unroll 2
    for (int j = 0; j < n; j++) {
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++)
            out[i + item_x] = j;
    }
}
