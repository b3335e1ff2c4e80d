// A jump into the loop would pass by the load, and the store before the last loop is to another cell.
__kernel void k(__global int *restrict c, int n) {
    int i = get_global_id(0), j = 0;
    if (i & 1)
        goto middle;
    for (; j < n; j++) {
        c[i] += 1;
    middle:
        c[i] *= 2;
    }
    int at = 64;
    {
        int at = i;
        c[at] += 1;
    }
    for (j = 0; j < n; j++)
        if (i == 0)
            c[at] += j;
}
