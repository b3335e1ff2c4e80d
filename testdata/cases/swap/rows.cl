// Dimension 0 walks down the rows, against the layout.
__kernel void scale(__global int *a, __global const int *factor, int pitch)
{
    int row = get_global_id(0), column = get_global_id(1);
    a[row * pitch + column] *= factor[row];
}
