// Dimension 0 walks down the rows, against the layout.
__kernel void scale(__global int *a, __global const int *factor, int pitch)
{
    int row = get_global_id(0), column = get_global_id(1);
    a[row * pitch + column] *= factor[row];
}

// Made by clopt from scale (checksum fe560345). Launch scale_opt with a global size of (y / 4, x /
// 2, z) in place of (x, y, z) and any local size that divides it; the old sizes must divide
// evenly.
__kernel void scale_opt(__global int *a, __global const int *factor, int pitch)
{
    const size_t first_x = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const size_t first_y = get_global_id(1) * 2 - get_global_offset(1);
    int row = first_y - get_global_offset(1) + get_global_offset(0);
    int column = first_x - get_global_offset(0) + get_global_offset(1);
    int4 a_value[2];
    const bool is_aligned = (size_t)a % 16 == 0 && (pitch | get_global_offset(1)) % 4 == 0;
    #pragma unroll
    for (int item_y = 0; item_y < 2; item_y++) {
        int4 a_loaded = is_aligned ? *(__global int4 *)&a[(row + item_y) * pitch + column]
                        : vload4(0, &a[(row + item_y) * pitch + column]);
        a_value[item_y] = a_loaded * factor[row + item_y];
    }
    if (is_aligned) {
        #pragma unroll
        for (int item_y = 0; item_y < 2; item_y++)
            *(__global int4 *)&a[(row + item_y) * pitch + column] = a_value[item_y];
    } else {
        #pragma unroll
        for (int item_y = 0; item_y < 2; item_y++)
            vstore4(a_value[item_y], 0, &a[(row + item_y) * pitch + column]);
    }
}
