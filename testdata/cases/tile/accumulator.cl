// The sum is kept in memory, and the loop counts down.
__kernel void update(__global const int *a, __global const int *b, __global int *c, int n, int depth)
{
    int j = get_global_id(0);
    int i = get_global_id(1);
    int k;
    if (i < n && j <= n - 1) {
        c[i * n + j] *= 3;
        for (k = depth - 1; k >= 0; k -= 2)
            c[i * n + j] += a[i * depth + k] * b[k * n + j];
    }
}
