// In groups that are 1 wide, PoCL runs the first work-item twice up to a test around a barrier.
__kernel void k(__global const int *a, __global int *total, int n, int m) {
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= n || y >= n)
        return;
    int sum = 0;
    for (int j = 0; j < m; j++)
        sum += a[y * m + j] * a[x * m + j];
    total[y * n + x] += sum;
}
