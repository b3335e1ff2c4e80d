// No group but one of a single work-item divides this launch.
__kernel void scale(__global int *a, __global const int *factor, int pitch)
{
    int row = get_global_id(0), column = get_global_id(1);
    a[row * pitch + column] *= factor[row];
}
