// The larger loop stores nothing, so the other is taken.
__kernel void normalize_rows(__global const float *restrict in, __global float *restrict out, int n)
{
    int row = get_global_id(0);
    float total = 1;
    for (int k = 0; k < n; k++)
        total += in[row * n + k] * in[row * n + k] + fabs(in[row * n + k]);
    for (int k = 0; k < n; k++)
        out[row * n + k] = in[row * n + k] / total;
}

// Made by clopt from normalize_rows (checksum 31c3cab7). Launch normalize_rows_opt with a global
// size of (ceil(x / 2) * 16, y, z) in place of (x, y, z) and a local size of (8, 1, 1), whatever
// it was; x % 2 must be 1.
__kernel __attribute__((reqd_work_group_size(8, 1, 1)))
void normalize_rows_opt(__global const float *restrict in, __global float *restrict out, int n)
{
    const size_t old_size_x = get_num_groups(0) / 2 * 2 - 1;

    // A group takes a block of 2 values of row by 4 values of k2.
    const uint item = get_local_id(0);
    const int first_row = get_global_offset(0) + get_group_id(0) / 2 * 2;
    int row_count = min((int)(old_size_x - get_group_id(0) / 2 * 2), 2);

    // 2 groups share the loop over k2.
    const uint k2_span = max(n, 0);
    for (uint k2_offset = get_group_id(0) % 2 * 4; k2_offset < k2_span; k2_offset += 8) {
        const int first_k2 = k2_offset;
        const int k2_count = min(k2_span - k2_offset, 4u);
        const int local_row = item / 4;
        const int local_k2 = item % 4;
        if (local_row < row_count && local_k2 < k2_count) {
            float total = 1;
            int row = first_row + local_row;
            for (int k = 0; k < n; k++)
                total += in[row * n + k] * in[row * n + k] + fabs(in[row * n + k]);
            int k2 = first_k2 + local_k2;
            out[row * n + k2] = in[row * n + k2] / total;
        }
    }
}
