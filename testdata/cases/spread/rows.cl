// One work-item scales a whole row.
__kernel void scale_rows(__global float *a, float factor, int cols)
{
    int row = get_global_id(0);
    for (int col = 0; col < cols; col++)
        a[row * cols + col] *= factor;
}
