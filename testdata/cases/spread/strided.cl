__kernel void walk(__global int *a, __global int *out, int n)
{
    int i = get_global_id(0);
    int sum = 0;
    for (int k = 0; k < n; k += 2)
        a[i * n + k] = k;
    out[i] = sum;
}
