// With no rounds, the barriers of the first tiled loop are skipped, and the second needs its own.
__kernel void idle_outer_loop(__global int *a, __global const int *b, __global int *sums, int n,
                              int rounds)
{
    int row = get_global_id(0);
    int sum = 0;
    a[row * n + 3] = row;
    for (int round = 0; round < rounds; round++)
        for (int k = 0; k < n; k++)
            sum += b[row * n + k] * round;
    for (int k = 0; k < n; k++)
        sum += a[row * n + k];
    sums[row] = sum;
}
