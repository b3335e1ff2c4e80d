// The outer loop carries each sum, the counters are declared ahead, and the buffers may be one.
__kernel void product(__global const int *a, __global const int *b, __global int *c, int n)
{
    int i, j, k;
    for (i = 0; i < n; i++)
        for (j = 0; j < n; j++)
            for (k = 0; k <= n - 1; k++) {
                if (k == j)
                    continue;
                c[i * n + j] += a[i * n + k] * b[k * n + j];
            }
    for (k = 0; k < n; k++)
        for (j = 0; j < n; j++)
            c[n * n + j] += b[j * n + k];
}
