// Counters and indices that wrap, overflow or trap where the loop never gets. `a` and `c` are one buffer.
__kernel void k(__global const int *a, __global int *c, int n, int zero) {
    int i = get_global_id(0) * 512;
    for (uchar j = 250; j < n + 250; j++) {
        c[i + 1] += a[i + j];
        if (j == 2)
            break;
    }
    for (int y = 0; y < 3; y++)
        for (int x = y; x <= y; x += y + 1)
            c[i + 1] += a[i + x];
    for (int j = 0; j < n; j++)
        c[i + 4] += a[i + j * j];
    uint before = -1;
    for (int j = 0; j < n; j++)
        c[i + 1] += j > 0 ? (a + i)[before + j] : 0;
    for (int j = 0; j < n; j++)
        c[i + 1] += zero ? a[i + j + n / zero] : 1;
    __global const int *p = a + i;
    for (int j = 0; j < n; j++, p++)
        c[i + 1] += p[j];
}
