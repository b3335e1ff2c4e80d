// Declarations that come later must not take the place of earlier ones of the same name.
__kernel void count_above(__global const float *a, __global int *out, int n)
{
    int row = get_global_id(0);
    if (row >= n)
        return;
    int count = 0;
    for (int j = 0; j < 2; j++) {
        float level = a[row + j] * 0.37f;
        for (int k = 0; k < n; k++)
            count += step(level, a[row * n + k]);
    }
    int level = n + 1, j = 2 * row, step = 3;
    out[j] = count + level * step;
}
