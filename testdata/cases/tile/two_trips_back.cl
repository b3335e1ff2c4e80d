__kernel void walk(__global int *a, __global int *out, int n)
{
    int i = get_global_id(0);
    int sum = 0;
    for (int k = 2; k < n; k++)
        a[i * n + k] += a[i * n + k - 2];
    out[i] = sum;
}
