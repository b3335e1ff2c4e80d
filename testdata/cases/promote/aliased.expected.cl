// The two pointers are one buffer, and each work-item puts its cell at another place around the
// stretch that its loops read: before it, on its ends, inside it and after it.
// Rewritten by clopt: promote.
__kernel void k(__global const int *a, __global int *c, int n, int pitch) {
    int i = get_global_id(0);
    int row = i * 64 + 24, cell = row - 16 + i % 40;
    if (n > 0 && ((size_t)a - (size_t)c + 64) / 256 >= get_global_offset(0) + get_global_size(0) &&
        ((size_t)c - (size_t)a - 64) / 4 >=
            64 * (ulong)(get_global_offset(0) + get_global_size(0)) + n - 64) {
        int c_sum = c[cell];
        for (int j = 0; j < n; j++)
            c_sum += a[row + j] + 1;
        c[cell] = c_sum;
    } else {
        for (int j = 0; j < n; j++)
            c[cell] += a[row + j] + 1;
    }
    if (n >= 0 && ((size_t)a - (size_t)c - (4 * (size_t)n - 64)) / 256 >=
                      get_global_offset(0) + get_global_size(0) &&
        ((size_t)c - (size_t)a + (4 * (size_t)n - 64)) / 4 >=
            (ulong)n + 64 * (ulong)(get_global_offset(0) + get_global_size(0)) - 61) {
        int c_sum2 = c[cell];
        for (int j = n; j >= 0; j--)
            c_sum2 += a[row - j] ^ a[row - j + 2];
        c[cell] = c_sum2;
    } else {
        for (int j = n; j >= 0; j--)
            c[cell] += a[row - j] ^ a[row - j + 2];
    }
    if (n > 0 && pitch >= 0 &&
        ((size_t)a - (size_t)c + 64) / 256 >= get_global_offset(0) + get_global_size(0) &&
        ((size_t)c - (size_t)a - 64) / 4 >=
            64 * (ulong)(get_global_offset(0) + get_global_size(0)) + (ulong)pitch * n - pitch -
                63) {
        int c_sum3 = c[cell];
        for (int j = 0; j < n; j++)
            c_sum3 += a[row + j * pitch] + 1;
        c[cell] = c_sum3;
    } else {
        for (int j = 0; j < n; j++)
            c[cell] += a[row + j * pitch] + 1;
    }
    if (n > 1 && ((size_t)a - (size_t)c + 68) / 256 >= get_global_offset(0) + get_global_size(0) &&
        ((size_t)c - (size_t)a - 68) / 4 >=
            64 * (ulong)(get_global_offset(0) + get_global_size(0)) + n - 65) {
        int c_sum4 = c[cell];
        for (int j = 1; j < n; j += 2)
            c_sum4 += a[row + j] + 1;
        c[cell] = c_sum4;
    } else {
        for (int j = 1; j < n; j += 2)
            c[cell] += a[row + j] + 1;
    }
    c[cell] += 1;
    if (pitch >= 0 &&
        ((size_t)a - (size_t)c + 64) / 256 >= get_global_offset(0) + get_global_size(0) &&
        ((size_t)c - (size_t)a - 64) / 4 >=
            64 * (ulong)(get_global_offset(0) + get_global_size(0)) + n + 2 * (ulong)pitch - 63) {
        int c_sum5 = c[cell];
        for (int y = 0; y < 3; y++)
            for (int x = -1; x <= n; x++)
                if (x >= 0)
                    c_sum5 += a[row + y * pitch + x] + 1;
        c[cell] = c_sum5;
    } else {
        for (int y = 0; y < 3; y++)
            for (int x = -1; x <= n; x++)
                if (x >= 0)
                    c[cell] += a[row + y * pitch + x] + 1;
    }
    if (((size_t)a - (size_t)c + 64) / 256 >= get_global_offset(0) + get_global_size(0) &&
        ((size_t)c - (size_t)a - 64) / 256 >= get_global_offset(0) + get_global_size(0)) {
        int c_sum6 = c[cell];
        for (int j = 0; j < 3; j++) {
            __global const int *p = a + row;
            int4 v = vload4(j, p);
            c_sum6 += v.x + v.w + 1;
        }
        c[cell] = c_sum6;
    } else {
        for (int j = 0; j < 3; j++) {
            __global const int *p = a + row;
            int4 v = vload4(j, p);
            c[cell] += v.x + v.w + 1;
        }
    }
}
