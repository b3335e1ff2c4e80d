// Tests on the local id that must not become the end of the loop over the items. `n` is 3.
// Rewritten by clopt: serialize. Launch k with the global size divided by (8, 1, 1) and a local
// size of (1, 1, 1) in place of (8, 1, 1); the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0) * 8 - get_global_offset(0) * 7;
    __global int *cell = out + i;
    for (int item_x = 0; item_x < 8; item_x++) {
        const int own = in[i + item_x] / 9;
        if (item_x < own)
            (cell + item_x)[0] += 1;
    }
    for (int item_x = 0; item_x < 8; item_x++)
        if (item_x == 3)
            (cell + item_x)[32] += 1;
    for (int item_x = 0; item_x < 8; item_x++) {
        if (item_x < n)
            (cell + item_x)[64] += 1;
        (cell + item_x)[64] += 2;
    }
    for (int item_x = 0; item_x < 8; item_x++)
        if (item_x < n)
            (cell + item_x)[96] += 1;
        else
            (cell + item_x)[96] += 2;
    for (int item_x = 0; item_x < min(n, 8); item_x++)
        atomic_inc(&(cell + item_x)[128]);
}
