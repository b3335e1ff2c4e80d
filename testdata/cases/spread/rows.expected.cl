// One work-item scales a whole row.
__kernel void scale_rows(__global float *a, float factor, int cols)
{
    int row = get_global_id(0);
    for (int col = 0; col < cols; col++)
        a[row * cols + col] *= factor;
}

// Made by clopt from scale_rows (checksum a9b41f22). Launch scale_rows_opt with a global size of
// (ceil(x / 8) * 1024, y, z) in place of (x, y, z) and a local size of (256, 1, 1), whatever it
// was; x % 8 must be 5.
__kernel __attribute__((reqd_work_group_size(256, 1, 1)))
void scale_rows_opt(__global float *a, float factor, int cols)
{
    const size_t old_size_x = get_num_groups(0) / 4 * 8 - 3;

    // A group takes a block of 8 values of row by 32 values of col.
    const uint item = get_local_id(0);
    const int first_row = get_global_offset(0) + get_group_id(0) / 4 * 8;
    int row_count = min((int)(old_size_x - get_group_id(0) / 4 * 8), 8);

    // 4 groups share the loop over col.
    const uint col_span = max(cols, 0);
    for (uint col_offset = get_group_id(0) % 4 * 32; col_offset < col_span; col_offset += 128) {
        const int first_col = col_offset;
        const int col_count = min(col_span - col_offset, 32u);
        const int local_row = item / 32;
        const int local_col = item % 32;
        if (local_row < row_count && local_col < col_count) {
            int row = first_row + local_row;
            int col = first_col + local_col;
            a[row * cols + col] *= factor;
        }
    }
}
