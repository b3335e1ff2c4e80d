// The outer loop carries each sum, the counters are declared ahead, and the buffers may be one.
// Rewritten by clopt: swap.
__kernel void product(__global const int *a, __global const int *b, __global int *c, int n)
{
    int i, j, k;
    for (i = 0; i < n; i++)
        if (n > 0 && ((size_t)a - (size_t)c) / 4 >= (size_t)n &&
            ((size_t)c - (size_t)a) / 4 >= (size_t)n &&
            ((size_t)b - (size_t)c - 4 * (size_t)i * n) / 4 >= (size_t)n &&
            ((size_t)c - (size_t)b + 4 * (size_t)i * n) / 4 >= (ulong)n * n) {
            for (k = 0; k <= n - 1; k++)
                for (j = 0; j < n; j++) {
                    if (k == j)
                        continue;
                    c[i * n + j] += a[i * n + k] * b[k * n + j];
                }
        } else {
            for (j = 0; j < n; j++)
                for (k = 0; k <= n - 1; k++) {
                    if (k == j)
                        continue;
                    c[i * n + j] += a[i * n + k] * b[k * n + j];
                }
        }
    if (n > 0 && ((size_t)b - (size_t)c - 4 * (size_t)n * n) / 4 >= (size_t)n &&
        ((size_t)c - (size_t)b + 4 * (size_t)n * n) / 4 >= (ulong)n * n) {
        for (j = 0; j < n; j++)
            for (k = 0; k < n; k++)
                c[n * n + j] += b[j * n + k];
    } else {
        for (k = 0; k < n; k++)
            for (j = 0; j < n; j++)
                c[n * n + j] += b[j * n + k];
    }
}
