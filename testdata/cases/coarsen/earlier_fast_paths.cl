// The tests of earlier passes join the guard; here the buffers overlap, so the general code runs.
__kernel void k(__global const int *a, __global int *c, int n)
{
    int col = get_global_id(0), row = get_global_id(1);
    if (row < n && col < n)
        for (int j = 0; j < n; j++)
            c[row * n + col] += a[row * n + col + 64 * j];
}
