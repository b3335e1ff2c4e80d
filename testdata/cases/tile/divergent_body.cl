// Each work-item has two points, and they take different ways through the body.
__kernel void positions(__global const int *restrict a, __global int *restrict out, int n)
{
    int row = get_global_id(0);
    int found = 0;
    for (int k = 0; k < n; k++)
        if (a[row * n + k] & 1)
            out[row * n + found++] = k;
}
