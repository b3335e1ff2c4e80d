// A store before the return would use the inner `i`.
__kernel void k(__global int *out)
{
    int i = get_global_id(0);
    for (int j = 0; j < 9; j++) {
        out[i] += j;
        int i = j + 100;
        if (i > 104)
            return;
    }
}
