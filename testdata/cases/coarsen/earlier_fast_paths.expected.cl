// The tests of earlier passes join the guard; here the buffers overlap, so the general code runs.
// Rewritten by clopt: specialize, promote, widen, coarsen.
__kernel void k(__global const int *a, __global int *c, int n)
{
    if (get_global_id(0) - get_global_offset(0) >= (get_global_size(0) + 3) / 4)
        return;
    const size_t first_x = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const size_t place_y = get_global_id(1) - get_global_offset(1);
    const size_t worker_y = place_y / 16 / 2 * 16 + place_y % 16;
    if (place_y / 16 % 2 != 0 || worker_y >= (get_global_size(1) + 1) / 2)
        return;
    const size_t first_y = get_global_offset(1) + worker_y * 2;
    const size_t end_x = get_global_offset(0) + get_global_size(0);
    const size_t end_y = get_global_offset(1) + get_global_size(1);
    if (first_x + 3 < end_x && first_y + 1 < end_y && n == 8 && (size_t)a - (size_t)c >= 256 &&
        (size_t)c - (size_t)a >= 2048 && (int)(first_y + 1) < 8 && (int)(first_x + 3) < 8 &&
        ((size_t)c | (size_t)a) % 16 == 0 && get_global_offset(0) % 4 == 0) {
        int col = first_x;
        int row = first_y;
        int4 c_sum[2];
        #pragma unroll
        for (int item_y = 0; item_y < 2; item_y++)
            c_sum[item_y] = *(__global int4 *)&c[(row + item_y) * 8 + col];
        #pragma unroll
        for (int j = 0; j < 8; j++) {
            #pragma unroll
            for (int item_y = 0; item_y < 2; item_y++)
                c_sum[item_y] += *(__global const int4 *)&a[(row + item_y) * 8 + col + 64 * j];
        }
        #pragma unroll
        for (int item_y = 0; item_y < 2; item_y++)
            *(__global int4 *)&c[(row + item_y) * 8 + col] = c_sum[item_y];
    } else {
        for (int item_y = 0; item_y < 2; item_y++)
            for (int lane = 0; lane < 4; lane++) {
                if (first_x + lane >= end_x || first_y + item_y >= end_y)
                    continue;
                int col = first_x + lane;
                int row = first_y + item_y;
                if (row < n && col < n)
                    for (int j = 0; j < n; j++)
                        c[row * n + col] += a[row * n + col + 64 * j];
            }
    }
}
