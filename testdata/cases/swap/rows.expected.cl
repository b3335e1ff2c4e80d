// Dimension 0 walks down the rows, against the layout.
// Rewritten by clopt: swap, replay.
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
    int row = id_y + get_global_offset(0), column = id_x + get_global_offset(1);
    a[row * pitch + column] *= factor[row];
}
