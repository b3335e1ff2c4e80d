// What else a head does stays, and names that leave their loop meet no namesake.
// Rewritten by clopt: unroll.
__kernel void k(__global const int *a, __global int *out, int n) {
    int i = get_global_id(0);
    int s = 0, j = 7;
    {
        int x = 1, at = i + x;
        s += a[at + 1];
        s += a[at + 2];
    }
    s++;
    s += a[i];
    s += a[i + 1];
    s += 1;
    s *= 2;
    {
        int j = 0;
        for (; j < (n & -2); j += 2) {
            s += a[i + j];
            s += a[i + (j + 1)];
        }
        for (; j < n; j++)
            s += a[i + j];
    }
    int w = 0;
    if (s & 1)
        w = 1;
    for (; w < 2; w += 2) {
        s += w;
        s += w + 1;
    }
    while (w < 3) {
        s += w;
        w++;
    }
    for (int x = 0; x < n; x++) {
        n -= a[i + x] & 1;
        x++;
        if (x >= n)
            break;
        n -= a[i + x] & 1;
    }
    for (uint u = i % 4; u < 3; u--) {
        s += u;
        u--;
        if (u >= 3)
            break;
        s += u;
    }
    out[i] = s + j + n;
}
