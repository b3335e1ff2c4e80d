// One buffer is both read and written, by vectors.
// Launch k with the global size divided by (32, 1, 1) and a local size of (1, 1, 1) in place of
// (32, 1, 1); the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void k(__global int *data, __global const int *other) {
    int i = get_global_id(0) * 32 - get_global_offset(0) * 31;
    const bool is_aligned =
            ((size_t)data | (size_t)other) % 8 == 0 && get_global_offset(0) % 2 == 0;
    for (int item_x = 0; item_x < 16; item_x++) {
        int2 data_loaded = is_aligned ? *(__global int2 *)&data[i + item_x * 2]
                           : vload2(0, &data[i + item_x * 2]);
        int2 other_loaded = is_aligned ? *(__global const int2 *)&other[i + item_x * 2]
                            : vload2(0, &other[i + item_x * 2]);
        int2 data_stored = data_loaded + other_loaded * 3;
        if (is_aligned)
            *(__global int2 *)&data[i + item_x * 2] = data_stored;
        else
            vstore2(data_stored, 0, &data[i + item_x * 2]);
    }
}
