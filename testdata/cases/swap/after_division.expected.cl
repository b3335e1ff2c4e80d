// Dimension 0 walks down the rows, against the layout.
__kernel void scale(__global int *a, __global const int *factor, int pitch)
{
    int row = get_global_id(0), column = get_global_id(1);
    a[row * pitch + column] *= factor[row];
}

// Made by clopt from scale (checksum fe560345). Launch scale_opt with the same global size and a
// local size of (4, 5, 1), whatever it was.
__kernel __attribute__((reqd_work_group_size(4, 5, 1)))
void scale_opt(__global int *a, __global const int *factor, int pitch)
{
    int row = get_global_id(0), column = get_global_id(1);
    a[row * pitch + column] *= factor[row];
}
