// No bound on the column but the row's: a copy must not reach past the last one.
__kernel void lower(__global const float *a, __global const float *mean, __global float *out, int n, int depth)
{
    int col = get_global_id(0), row = get_global_id(1);
    if (row >= n || col > row)
        return;
    float sum = 1.0f;
    for (int k = 0; k < depth; k++)
        sum += (a[row * depth + k] - mean[row]) * a[col * depth + k];
    out[row * n + col] = sum;
}
