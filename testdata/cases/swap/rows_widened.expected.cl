// Dimension 0 walks down the rows, against the layout.
// Rewritten by clopt: swap, widen, replay.
__kernel void scale(__global int *a, __global const int *factor, int pitch)
{
    // Under the host's launch, each work-item plays one of a range whose dimensions are exchanged.
    size_t id_x = get_global_id(0) - get_global_offset(0);
    size_t id_y = get_global_id(1) - get_global_offset(1);
    if (get_global_size(0) != get_global_size(1)) {
        const ulong item = (ulong)id_y * get_global_size(0) + id_x;
        id_x = item % get_global_size(1);
        id_y = item / get_global_size(1);
    }
    if (id_x >= (get_global_size(1) + 3) / 4)
        return;
    const size_t first_x = (id_x + get_global_offset(0)) * 4 - get_global_offset(0) * 3;
    int row = id_y + get_global_offset(0);
    int column = first_x - get_global_offset(0) + get_global_offset(1);
    const size_t end_x = get_global_offset(0) + get_global_size(1);
    if (first_x + 3 < end_x && (size_t)a % 16 == 0 && (pitch | get_global_offset(1)) % 4 == 0) {
        *(__global int4 *)&a[row * pitch + column] =
                *(__global int4 *)&a[row * pitch + column] * factor[row];
    } else {
        for (int lane = 0; lane < 4; lane++) {
            if (first_x + lane >= end_x)
                continue;
            a[row * pitch + column + lane] *= factor[row];
        }
    }
}
