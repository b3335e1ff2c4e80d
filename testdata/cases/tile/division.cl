// A work-item beyond the guard would divide by zero.
__kernel void quotients(__global const int *a, __global const int *b, __global int *out, int n, int depth)
{
    int j = get_global_id(0), i = get_global_id(1);
    if (i >= n || j >= n)
        return;
    int sum = 0;
    for (int k = 0; k < depth; k++)
        sum += a[i * depth + k] / b[k * n + j];
    out[i * n + j] = sum;
}
