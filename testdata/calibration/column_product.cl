// A vector times a matrix, one column per work-item.
__kernel void column_product(__global float *a, __global float *x, __global float *y, int rows, int columns)
{
    int j = get_global_id(0);
    if (j < columns)
        for (int i = 0; i < rows; i++)
            y[j] += a[i * columns + j] * x[i];
}
