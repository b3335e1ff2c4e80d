// What comes before these loops does not prove that this work-item may store the cell.
__kernel void k(__global int *restrict c, int n) {
    int i = get_global_id(0), at = i, first = c[64];
    for (int j = 0; j < n; j++)
        if (i == 0 && j > n)
            c[64] = first;
    c[at] = 1;
    at = 65;
    for (int j = 0; j < n; j++)
        if (i == 0)
            c[at] += j;
    if (i == 1)
        c[66] = 1;
    for (int j = 0; j < n; j++)
        if (i == 1)
            c[66] += j;
    c[i] = 2;
    barrier(CLK_GLOBAL_MEM_FENCE);
    for (int j = 0; j < n; j++)
        if (j > n)
            c[i] += j;
    int left = n;
    while (left-- > 0)
        c[128 + i] += left;
}
