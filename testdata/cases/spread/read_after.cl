__kernel void walk(__global int *a, __global int *out, int n)
{
    int i = get_global_id(0);
    int sum = 0;
    for (int k = 0; k < n; k++)
        a[i * n + k] = k;
    sum = a[i * n + 3];
    out[i] = sum;
}
