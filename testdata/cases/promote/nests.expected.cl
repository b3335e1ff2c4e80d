// Ranges that the outer loop cannot know, or that differ between two inner loops; an element that
// is wider than the cell; and an index that is stale by the time it is used. All is one buffer.
// Rewritten by clopt: promote.
__kernel void k(__global const int *a, __global int *c, int n) {
    int i = get_global_id(0);
    int row = i * 64 + 16, cell = row + i % 16;
    c[cell] += 1;
    if (((size_t)a - (size_t)c) / 256 >= get_global_offset(0) + get_global_size(0) &&
        ((size_t)c - (size_t)a) / 256 >= get_global_offset(0) + get_global_size(0)) {
        int c_sum = c[cell];
        for (int y = 0; y < 3; y++)
            for (int x = y; x < 3; x++)
                c_sum += a[row + x];
        c[cell] = c_sum;
    } else {
        for (int y = 0; y < 3; y++)
            for (int x = y; x < 3; x++)
                c[cell] += a[row + x];
    }
    c[cell] += 1;
    for (int y = -2; y < 3; y++)
        if (y >= 0 && ((size_t)a - (size_t)c - (8 * (size_t)y - 16)) / 256 >=
                          get_global_offset(0) + get_global_size(0) &&
            ((size_t)c - (size_t)a + (8 * (size_t)y - 16)) / 16 >=
                (ulong)y + 16 * (ulong)(get_global_offset(0) + get_global_size(0)) - 15) {
            int c_sum2 = c[cell];
            for (int x = -2; x < 3; x++)
                c_sum2 += a[row + 4 + x * y];
            c[cell] = c_sum2;
        } else {
            for (int x = -2; x < 3; x++)
                c[cell] += a[row + 4 + x * y];
        }
    int x;
    if (((size_t)a - (size_t)c) / 256 >= get_global_offset(0) + get_global_size(0) &&
        ((size_t)c - (size_t)a) / 256 >= get_global_offset(0) + get_global_size(0)) {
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
    if (((size_t)a - (size_t)c) / 256 >= get_global_offset(0) + get_global_size(0) &&
        ((size_t)c - (size_t)a) / 16 >=
            16 * (ulong)(get_global_offset(0) + get_global_size(0)) + n - 16) {
        int c_sum4 = c[cell];
        for (int j = 0; j < n; j++)
            c_sum4 += (((__global const int4 *)(a + row))[j] + 1).w;
        c[cell] = c_sum4;
    } else {
        for (int j = 0; j < n; j++)
            c[cell] += (((__global const int4 *)(a + row))[j] + 1).w;
    }
    c[cell] += 1;
    for (int j = 0; j < INT_MAX; j++) {
        c[cell] += a[row + 2 * j];
        if (j == n)
            break;
    }
    int y;
    for (y = -2; y < 3; y++)
        if (y >= 0 && ((size_t)a - (size_t)c - (8 * (size_t)y - 16)) / 256 >=
                          get_global_offset(0) + get_global_size(0) &&
            ((size_t)c - (size_t)a + (8 * (size_t)y - 16)) / 16 >=
                (ulong)y + 16 * (ulong)(get_global_offset(0) + get_global_size(0)) - 15) {
            int c_sum5 = c[cell];
            for (x = -2; x < 3; x++)
                c_sum5 += a[row + 4 + x * y];
            c[cell] = c_sum5;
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
