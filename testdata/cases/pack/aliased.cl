// The two pointers are one buffer. The distance between them, and their alignment, differ from one
// work-item to the next.
__kernel void k(__global const int *a, __global int *out, int n) {
    int i = get_global_id(0);
    int to = i * 64 + 24 + i / 36, from = i * 64 + 6 + i % 36;
    for (int j = 0; j < n; j++)
        out[to + j] = a[from + j] * 3 + 1;
    out[to] = a[from] + 1;
    out[to + 1] = a[from + 1] + 2;
    out[to + 2] = a[from + 2] + 3;
    out[to + 3] = a[from + 3] + 4;
    for (int j = 0; j < n; j++) {
        out[to + j] += out[to + j + 1];
        out[to + j] ^= out[to + j - 4];
    }
}
