// The two pointers are one buffer. The distance between them, and their alignment, differ from one
// work-item to the next.
// Rewritten by clopt: pack.
__kernel void k(__global const int *a, __global int *out, int n) {
    int i = get_global_id(0);
    int to = i * 64 + 24 + i / 36, from = i * 64 + 6 + i % 36;
    if (((size_t)a - (size_t)out + (4 * (size_t)from - 4 * (size_t)to)) / 4 >= (size_t)n &&
        ((size_t)out - (size_t)a + (4 * (size_t)to - 4 * (size_t)from)) / 4 >= (size_t)n &&
        (size_t)&out[to] % 16 == 0) {
        int j = 0;
        for (; j < (n & -4); j += 4) {
            *(__global int4 *)&out[to + j] = vload4(0, &a[from + j]) * 3 + 1;
        }
        for (; j < n; j++)
            out[to + j] = a[from + j] * 3 + 1;
    } else {
        for (int j = 0; j < n; j++)
            out[to + j] = a[from + j] * 3 + 1;
    }
    if ((size_t)a - (size_t)out + (4 * (size_t)from - 4 * (size_t)to + 4) >= 12 &&
        (size_t)out - (size_t)a + (4 * (size_t)to - 4 * (size_t)from - 4) >= 12 &&
        (size_t)&out[to] % 16 == 0) {
        *(__global int4 *)&out[to] = vload4(0, &a[from]) + (int4)(1, 2, 3, 4);
    } else {
        out[to] = a[from] + 1;
        out[to + 1] = a[from + 1] + 2;
        out[to + 2] = a[from + 2] + 3;
        out[to + 3] = a[from + 3] + 4;
    }
    if ((size_t)&out[to] % 16 == 0) {
        int j = 0;
        for (; j < (n & -4); j += 4) {
            *(__global int4 *)&out[to + j] += vload4(0, &out[to + j + 1]);
            *(__global int4 *)&out[to + j] ^= *(__global int4 *)&out[to + j - 4];
        }
        for (; j < n; j++) {
            out[to + j] += out[to + j + 1];
            out[to + j] ^= out[to + j - 4];
        }
    } else {
        for (int j = 0; j < n; j++) {
            out[to + j] += out[to + j + 1];
            out[to + j] ^= out[to + j - 4];
        }
    }
}
