// The two pointers are one buffer, and each work-item puts its cell at another place around the
// stretch that its loops read: before it, on its ends, inside it and after it.
__kernel void k(__global const int *a, __global int *c, int n, int pitch) {
    int i = get_global_id(0);
    int row = i * 64 + 24, cell = row - 16 + i % 40;
    for (int j = 0; j < n; j++)
        c[cell] += a[row + j] + 1;
    for (int j = n; j >= 0; j--)
        c[cell] += a[row - j] ^ a[row - j + 2];
    for (int j = 0; j < n; j++)
        c[cell] += a[row + j * pitch] + 1;
    for (int j = 1; j < n; j += 2)
        c[cell] += a[row + j] + 1;
    c[cell] += 1;
    for (int y = 0; y < 3; y++)
        for (int x = -1; x <= n; x++)
            if (x >= 0)
                c[cell] += a[row + y * pitch + x] + 1;
    for (int j = 0; j < 3; j++) {
        __global const int *p = a + row;
        int4 v = vload4(j, p);
        c[cell] += v.x + v.w + 1;
    }
}
