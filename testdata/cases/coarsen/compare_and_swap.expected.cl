// A loop that retries a compare-and-swap waits for nobody.
// Rewritten by clopt: coarsen.
__kernel void k(__global const int *in, volatile __global int *total)
{
    const size_t place_x = get_global_id(0) - get_global_offset(0);
    const size_t worker_x = place_x / 32768 / 4 * 32768 + place_x % 32768;
    if (place_x / 32768 % 4 != 0 || worker_x >= (get_global_size(0) + 3) / 4)
        return;
    const int stride_x = (get_global_size(0) + 3) / 4;
    const size_t first_x = get_global_offset(0) + worker_x;
    const size_t end_x = get_global_offset(0) + get_global_size(0);
    if (first_x + 3 * stride_x < end_x) {
        int v[4];
        int seen[4];
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            v[item_x] = in[first_x + item_x * stride_x];
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            do
                seen[item_x] = *total;
            while (atomic_cmpxchg(total, seen[item_x], seen[item_x] + v[item_x]) != seen[item_x]);
    } else {
        for (int item_x = 0; item_x < 4; item_x++) {
            if (first_x + item_x * stride_x >= end_x)
                continue;
            int v = in[first_x + item_x * stride_x];
            int seen;
            do
                seen = *total;
            while (atomic_cmpxchg(total, seen, seen + v) != seen);
        }
    }
}
