__kernel void walk(__global int *a, __global int *out, int n)
{
    int i = get_global_id(0);
    int sum = 0;
    int length = a[i * n] & 15;
    for (int k = 1; k < length; k++)
        a[i * n + k] = k;
    out[i] = sum;
}
