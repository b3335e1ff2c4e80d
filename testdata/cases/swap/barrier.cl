// The barrier orders a row's load and its store, since a group covers whole rows.
__kernel void mirror(__global int *a, int pitch)
{
    int row = get_global_id(0), column = get_global_id(1);
    int value = a[row * pitch + column];
    barrier(CLK_GLOBAL_MEM_FENCE);
    a[row * pitch + pitch - 1 - column] = value;
}
