__kernel void scaled_sums(__global const float *a, __global float *out, int n, float max)
{
    int row = get_global_id(0);
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[row * n + k] / max;
    out[row] = sum;
}
