// The larger loop stores nothing, so the other is taken.
__kernel void normalize_rows(__global const float *restrict in, __global float *restrict out, int n)
{
    int row = get_global_id(0);
    float total = 1;
    for (int k = 0; k < n; k++)
        total += in[row * n + k] * in[row * n + k] + fabs(in[row * n + k]);
    for (int k = 0; k < n; k++)
        out[row * n + k] = in[row * n + k] / total;
}
