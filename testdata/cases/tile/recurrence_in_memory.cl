__kernel void sweep(__global float *x, __global float *b, int n)
{
    int row = get_group_id(0) * get_local_size(0) + get_local_id(0);
    for (int k = 1; k < n; k++) {
        x[row * n + k] = x[row * n + k] - x[row * n + (k - 1)] * b[row * n + k - 1];
        b[row * n + k] -= 0.5f * b[row * n + k - 1];
    }
    for (int k = 0; k < n - 2; k++)
        x[row * n + (n - k - 2)] = x[row * n + (n - 2 - k)] - x[row * n + (n - 3 - k)];
}
