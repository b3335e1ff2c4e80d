// What else a head does stays, and names that leave their loop meet no namesake.
__kernel void k(__global const int *a, __global int *out, int n) {
    int i = get_global_id(0);
    int s = 0, j = 7, m;
    for (int x = 1, at = i + x; x < 3; x++)
        s += a[at + x];
    for (s++, m = 0; m < 2; s += m, m++, s *= m)
        s += a[i + m];
    for (int j = 0; j < n; j++)
        s += a[i + j];
    int w = 0;
    if (s & 1)
        w = 1;
    while (w < 3) {
        s += w;
        w++;
    }
    for (int x = 0; x < n; x++)
        n -= a[i + x] & 1;
    for (uint u = i % 4; u < 3; u--)
        s += u;
    out[i] = s + j + n;
}
