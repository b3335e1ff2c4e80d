// Matrix times vector, one row of a row-major matrix per work-item.
__kernel void matvec(__global const float* matrix, __global const float* x, __global float* y,
                     int rows, int columns)
{
    int row = get_global_id(0);
    if (row >= rows)
        return;
    float sum = 0.0f;
    for (int j = 0; j < columns; j++)
        sum += matrix[row * columns + j] * x[j];
    y[row] = sum;
}
