// A loop that retries a compare-and-swap waits for nobody.
__kernel void k(__global const int *in, volatile __global int *total)
{
    if (get_global_id(0) - get_global_offset(0) >= (get_global_size(0) + 3) / 4)
        return;
    const int stride_x = (get_global_size(0) + 3) / 4;
    const size_t end_x = get_global_offset(0) + get_global_size(0);
    if (get_global_id(0) + 3 * stride_x < end_x) {
        int v[4];
        int seen[4];
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            v[item_x] = in[get_global_id(0) + item_x * stride_x];
        #pragma unroll
        for (int item_x = 0; item_x < 4; item_x++)
            do
                seen[item_x] = *total;
            while (atomic_cmpxchg(total, seen[item_x], seen[item_x] + v[item_x]) != seen[item_x]);
    } else {
        for (int item_x = 0; item_x < 4; item_x++) {
            if (get_global_id(0) + item_x * stride_x >= end_x)
                continue;
            int v = in[get_global_id(0) + item_x * stride_x];
            int seen;
            do
                seen = *total;
            while (atomic_cmpxchg(total, seen, seen + v) != seen);
        }
    }
}
