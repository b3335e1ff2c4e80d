// Neighbouring work-items read a whole row apart.
__kernel void row_sums(__global const float *a, __global float *sums, int rows, int cols)
{
    int row = get_global_id(0);
    if (row >= rows)
        return;
    float sum = 0.0f;
    for (int k = 0; k < cols; k++)
        sum += a[row * cols + k];
    sums[row] = sum;
}
