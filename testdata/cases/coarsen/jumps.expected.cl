// Every kind of jump ends or steers one item only; parameters and old-style counters are its own.
// Rewritten by clopt: coarsen.
__kernel void k(__global const int *in, __global int *out, int n, int mode)
{
    if (get_global_id(0) - get_global_offset(0) >= (get_global_size(0) + 1) / 2)
        return;
    const int stride_x = (get_global_size(0) + 1) / 2;
    const size_t place_y = get_global_id(1) - get_global_offset(1);
    const size_t worker_y = place_y / 16 / 2 * 16 + place_y % 16;
    if (place_y / 16 % 2 != 0 || worker_y >= (get_global_size(1) + 1) / 2)
        return;
    const size_t first_y = get_global_offset(1) + worker_y * 2;
    int x = get_global_id(0);
    int y = first_y;
    __global int *own_out = out + (y * 16 + x);
    const size_t end_x = get_global_offset(0) + get_global_size(0);
    const size_t end_y = get_global_offset(1) + get_global_size(1);
    if (get_global_id(0) + stride_x < end_x && first_y + 1 < end_y) {
        int own_n[2][2];
        int seen[2][2];
        int turns[2][2];
        __global const int *own_in[2][2];
        #pragma unroll
        for (int item_y = 0; item_y < 2; item_y++) {
            #pragma unroll
            for (int item_x = 0; item_x < 2; item_x++) {
                own_n[item_y][item_x] = n;
                seen[item_y][item_x] = 0;
                turns[item_y][item_x] = 0;
                own_in[item_y][item_x] = in + (x + item_x * stride_x);
                for (int j = 0; j < own_n[item_y][item_x];
                     j++, own_in[item_y][item_x] += y + item_y) {
                    if (j == 2)
                        continue;
                    seen[item_y][item_x] += *own_in[item_y][item_x];
                }
            }
        }
        #pragma unroll
        for (int item_y = 0; item_y < 2; item_y++) {
            #pragma unroll
            for (int item_x = 0; item_x < 2; item_x++) {
                *(own_out + 16 * item_y + item_x * stride_x) =
                        seen[item_y][item_x] + turns[item_y][item_x]++;
                if ((x + item_x * stride_x) & 1) {
                    turns[item_y][item_x] += 2;
                    seen[item_y][item_x] += y + item_y;
                }
            }
        }
        #pragma unroll
        for (int item_y = 0; item_y < 2; item_y++) {
            #pragma unroll
            for (int item_x = 0; item_x < 2; item_x++)
                for (int j = 0; j < own_n[item_y][item_x]; j++) {
                    switch (mode + j) {
                    case 1: seen[item_y][item_x]++;
                    case 2: continue;
                    default: own_n[item_y][item_x] -= seen[item_y][item_x] > 150;
                    }
                    *(own_out + 16 * item_y + item_x * stride_x) += j;
                }
        }
        #pragma unroll
        for (int item_y = 0; item_y < 2; item_y++) {
            #pragma unroll
            for (int item_x = 0; item_x < 2; item_x++) {
                for (int j = 0; j < own_n[item_y][item_x]; j++) {
                    if (own_in[item_y][item_x][j] > 70)
                        goto next_item;
                    *(own_out + 16 * item_y + item_x * stride_x) += turns[item_y][item_x];
                }
                *(own_out + 16 * item_y + item_x * stride_x) += seen[item_y][item_x];
                next_item:;
            }
        }
    } else {
        for (int item_y = 0; item_y < 2; item_y++)
            for (int item_x = 0; item_x < 2; item_x++) {
                int own_n = n;
                int seen = 0;
                int turns = 0;
                __global const int *own_in = in + (x + item_x * stride_x);
                if (get_global_id(0) + item_x * stride_x >= end_x || first_y + item_y >= end_y)
                    continue;
                for (int j = 0; j < own_n; j++, own_in += y + item_y) {
                    if (j == 2)
                        continue;
                    seen += *own_in;
                }
                *(own_out + 16 * item_y + item_x * stride_x) = seen + turns++;
                if ((x + item_x * stride_x) & 1) {
                    turns += 2;
                    seen += y + item_y;
                }
                for (int j = 0; j < own_n; j++) {
                    switch (mode + j) {
                    case 1: seen++;
                    case 2: continue;
                    default: own_n -= seen > 150;
                    }
                    *(own_out + 16 * item_y + item_x * stride_x) += j;
                }
                for (int j = 0; j < own_n; j++) {
                    if (own_in[j] > 70)
                        goto next_item2;
                    *(own_out + 16 * item_y + item_x * stride_x) += turns;
                }
                *(own_out + 16 * item_y + item_x * stride_x) += seen;
                next_item2:;
            }
    }
}
