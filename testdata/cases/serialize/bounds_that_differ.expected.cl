// Neither test may become the end of the loop over the items. `n` is 3.
// Rewritten by clopt: serialize. Launch k with the global size divided by (512, 1, 1) and a local
// size of (1, 1, 1) in place of (512, 1, 1); the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void k(__global const int *in, __global int *out, int n)
{
    int own[512];
    for (int item_x = 0; item_x < 512; item_x++)
        own[item_x] = in[item_x] * 4;
    for (int item_x = 0; item_x < 512; item_x++) {
        const uchar low = (size_t)item_x;
        if (low < n)
            out[item_x] += 1;
    }
    for (int item_x = 0; item_x < 512; item_x++)
        if (item_x < own[item_x])
            out[item_x] += 2;
}
