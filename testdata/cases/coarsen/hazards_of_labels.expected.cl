// A goto skips an assignment and a test, and a label stands where a copy would repeat it.
// Rewritten by clopt: coarsen. Launch k with the global size divided by (4, 1, 1) and any local
// size that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    #pragma unroll
    for (int item_x = 0; item_x < 4; item_x++) {
        int v;
        for (int j = 0; j < 2; j++) {
            if (j)
                goto use;
            v = in[i + item_x];
            use:
                out[i + item_x] += v;
        }
        if (n)
            goto done;
        out[i + item_x] += 5;
        done:
            if (i + item_x < n - 1)
                out[i + item_x] += 7;
    }
}
