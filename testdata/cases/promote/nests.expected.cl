// Ranges that the outer loop cannot know, or that differ between two inner loops; an element that
// is wider than the cell; and an index that is stale by the time it is used. All is one buffer.
__kernel void k(__global const int *a, __global int *c, int n) {
    int i = get_global_id(0);
    int row = i * 64 + 16, cell = row + i % 16;
    c[cell] += 1;
    for (int y = 0; y < 3; y++)
        if ((size_t)&c[cell] < (size_t)&a[row + y] || (size_t)&a[row + 2] < (size_t)&c[cell]) {
            int c_sum = c[cell];
            for (int x = y; x < 3; x++)
                c_sum += a[row + x];
            c[cell] = c_sum;
        } else {
            for (int x = y; x < 3; x++)
                c[cell] += a[row + x];
        }
    c[cell] += 1;
    for (int y = -2; y < 3; y++)
        if (y >= 0 &&
                ((size_t)&c[cell] < (size_t)&a[row + 4 + -2 * y] ||
                (size_t)&a[row + 4 + 2 * y] < (size_t)&c[cell])) {
            int c_sum2 = c[cell];
            for (int x = -2; x < 3; x++)
                c_sum2 += a[row + 4 + x * y];
            c[cell] = c_sum2;
        } else {
            for (int x = -2; x < 3; x++)
                c[cell] += a[row + 4 + x * y];
        }
    int x;
    if (((size_t)&c[cell] < (size_t)&a[row] || (size_t)&a[row + 1] < (size_t)&c[cell]) &&
            ((size_t)&c[cell] < (size_t)&a[row] || (size_t)&a[row + 8] < (size_t)&c[cell])) {
        int c_sum3 = c[cell];
        for (int y = 0; y < 2; y++) {
            for (x = 0; x < 2; x++)
                c_sum3 += a[row + x];
            for (x = 0; x < 9; x++)
                c_sum3 += a[row + x];
        }
        c[cell] = c_sum3;
    } else {
        for (int y = 0; y < 2; y++) {
            for (x = 0; x < 2; x++)
                c[cell] += a[row + x];
            for (x = 0; x < 9; x++)
                c[cell] += a[row + x];
        }
    }
    if (n > 0 &&
            ((size_t)(&c[cell] + 1) <= (size_t)&((__global const int4 *)(a + row))[0] ||
            (size_t)(&((__global const int4 *)(a + row))[n - 1] + 1) <= (size_t)&c[cell])) {
        int c_sum4 = c[cell];
        for (int j = 0; j < n; j++)
            c_sum4 += (((__global const int4 *)(a + row))[j] + 1).w;
        c[cell] = c_sum4;
    } else {
        for (int j = 0; j < n; j++)
            c[cell] += (((__global const int4 *)(a + row))[j] + 1).w;
    }
    c[cell] += 1;
    if ((size_t)&a[row] <= (size_t)&a[row + 4294967292L] &&
            ((size_t)&c[cell] < (size_t)&a[row] ||
            (size_t)&a[row + 4294967292L] < (size_t)&c[cell])) {
        int c_sum5 = c[cell];
        for (int j = 0; j < INT_MAX; j++) {
            c_sum5 += a[row + 2 * j];
            if (j == n)
                break;
        }
        c[cell] = c_sum5;
    } else {
        for (int j = 0; j < INT_MAX; j++) {
            c[cell] += a[row + 2 * j];
            if (j == n)
                break;
        }
    }
    int y;
    for (y = -2; y < 3; y++)
        if (y >= 0 &&
                ((size_t)&c[cell] < (size_t)&a[row + 4 + -2 * y] ||
                (size_t)&a[row + 4 + 2 * y] < (size_t)&c[cell])) {
            int c_sum6 = c[cell];
            for (x = -2; x < 3; x++)
                c_sum6 += a[row + 4 + x * y];
            c[cell] = c_sum6;
        } else {
            for (x = -2; x < 3; x++)
                c[cell] += a[row + 4 + x * y];
        }
    for (int j = 0; j < n; j++) {
        int old = x;
        x = 0;
        c[row + old] += 1;
    }
}
