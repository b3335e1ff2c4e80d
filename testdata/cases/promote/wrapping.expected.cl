// Counters and indices that wrap, overflow or trap where the loop never gets. `a` and `c` are one buffer.
// Rewritten by clopt: promote.
__kernel void k(__global const int *a, __global int *c, int n, int zero) {
    int i = get_global_id(0) * 512;
    if (250 < n + 250 && (long)(get_global_offset(0) + get_global_size(0)) <= 4194304 &&
        512 * (long)(get_global_offset(0) + get_global_size(0)) + n <= 2147483910L &&
        ((size_t)a - (size_t)c - 4) / 2048 >= get_global_offset(0) + get_global_size(0) &&
        ((size_t)c - (size_t)a + 4) / 4 >=
            512 * (ulong)(get_global_offset(0) + get_global_size(0)) + n - 262) {
        int c_sum = c[i + 1];
        for (uchar j = 250; j < n + 250; j++) {
            c_sum += a[i + j];
            if (j == 2)
                break;
        }
        c[i + 1] = c_sum;
    } else {
        for (uchar j = 250; j < n + 250; j++) {
            c[i + 1] += a[i + j];
            if (j == 2)
                break;
        }
    }
    for (int y = 0; y < 3; y++)
        if (y <= y && (long)(get_global_offset(0) + get_global_size(0)) <= 4194304 &&
            512 * (long)(get_global_offset(0) + get_global_size(0)) + y <= 2147484159L &&
            ((size_t)a - (size_t)c + (4 * (size_t)y - 4)) / 2048 >=
                get_global_offset(0) + get_global_size(0) &&
            ((size_t)c - (size_t)a - (4 * (size_t)y - 4)) / 2048 >=
                get_global_offset(0) + get_global_size(0)) {
            int c_sum2 = c[i + 1];
            for (int x = y; x <= y; x += y + 1)
                c_sum2 += a[i + x];
            c[i + 1] = c_sum2;
        } else {
            for (int x = y; x <= y; x += y + 1)
                c[i + 1] += a[i + x];
        }
    for (int j = 0; j < n; j++)
        c[i + 4] += a[i + j * j];
    uint before = -1;
    if (n > 0 && (long)(get_global_offset(0) + get_global_size(0)) <= 4194304 &&
        ((size_t)a - (size_t)c - 4) / 2048 >= get_global_offset(0) + get_global_size(0) &&
        ((size_t)c - (size_t)a + 4) / 4 >=
            512 * (ulong)(get_global_offset(0) + get_global_size(0)) + n - 513) {
        int c_sum3 = c[i + 1];
        for (int j = 0; j < n; j++)
            c_sum3 += j > 0 ? (a + i)[before + j] : 0;
        c[i + 1] = c_sum3;
    } else {
        for (int j = 0; j < n; j++)
            c[i + 1] += j > 0 ? (a + i)[before + j] : 0;
    }
    for (int j = 0; j < n; j++)
        c[i + 1] += zero ? a[i + j + n / zero] : 1;
    __global const int *p = a + i;
    if (n > 0 && (long)(get_global_offset(0) + get_global_size(0)) <= 4194304 &&
        ((size_t)a - (size_t)c - 4) / 2048 >= get_global_offset(0) + get_global_size(0) &&
        ((size_t)c - (size_t)a + 4) / 8 >=
            256 * (ulong)(get_global_offset(0) + get_global_size(0)) + n - 256) {
        int c_sum4 = c[i + 1];
        for (int j = 0; j < n; j++, p++)
            c_sum4 += p[j];
        c[i + 1] = c_sum4;
    } else {
        for (int j = 0; j < n; j++, p++)
            c[i + 1] += p[j];
    }
}
