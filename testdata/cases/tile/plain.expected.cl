// No group but one of a single work-item divides this launch.
__kernel void scale(__global int *a, __global const int *factor, int pitch)
{
    int row = get_global_id(0), column = get_global_id(1);
    a[row * pitch + column] *= factor[row];
}

// Made by clopt from scale (checksum fe560345). Launch scale_opt with a global size of (ceil(x /
// 32) * 256, ceil(y / 32), z) in place of (x, y, z) and a local size of (256, 1, 1), whatever it
// was; x % 32 must be 5; y % 32 must be 9.
__kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void scale_opt(__global int *a, __global const int *factor, int pitch)
{
    const size_t old_size_x = get_num_groups(0) * 32 - 27;
    const size_t old_size_y = get_num_groups(1) * 32 - 23;

    // A group takes a block of 32 values of row by 32 values of column.
    const uint item = get_local_id(0);
    const int first_row = get_global_offset(0) + get_group_id(0) * 32;
    int row_count = min((int)(old_size_x - get_group_id(0) * 32), 32);
    const int first_column = get_global_offset(1) + get_group_id(1) * 32;
    int column_count = min((int)(old_size_y - get_group_id(1) * 32), 32);
    #pragma unroll
    for (int own_row = 0; own_row < 4; own_row++) {
        const int local_row = item / 32 + own_row * 8;
        const int local_column = item % 32;
        if (local_row < row_count && local_column < column_count) {
            int row = first_row + local_row;
            int column = first_column + local_column;
            a[row * pitch + column] *= factor[row];
        }
    }
}
