// Ranges that the outer loop cannot know, or that differ between two inner loops; an element that
// is wider than the cell; and an index that is stale by the time it is used. All is one buffer.
__kernel void k(__global const int *a, __global int *c, int n) {
    int i = get_global_id(0);
    int row = i * 64 + 16, cell = row + i % 16;
    c[cell] += 1;
    for (int y = 0; y < 3; y++)
        for (int x = y; x < 3; x++)
            c[cell] += a[row + x];
    c[cell] += 1;
    for (int y = -2; y < 3; y++)
        for (int x = -2; x < 3; x++)
            c[cell] += a[row + 4 + x * y];
    int x;
    for (int y = 0; y < 2; y++) {
        for (x = 0; x < 2; x++)
            c[cell] += a[row + x];
        for (x = 0; x < 9; x++)
            c[cell] += a[row + x];
    }
    for (int j = 0; j < n; j++)
        c[cell] += (((__global const int4 *)(a + row))[j] + 1).w;
    c[cell] += 1;
    for (int j = 0; j < INT_MAX; j++) {
        c[cell] += a[row + 2 * j];
        if (j == n)
            break;
    }
    int y;
    for (y = -2; y < 3; y++)
        for (x = -2; x < 3; x++)
            c[cell] += a[row + 4 + x * y];
    for (int j = 0; j < n; j++) {
        int old = x;
        x = 0;
        c[row + old] += 1;
    }
}
