__kernel void walk(__global int *a, __global int *out, int n)
{
    int i = get_global_id(0);
    int sum = 0;
    int k;
    for (k = 0; k < n; k++)
        sum += a[i * n + k];
    sum += k;
    out[i] = sum;
}
