// A halo past the buffer's room takes the general code.
// Rewritten by clopt: serialize, stage. Launch k with the global size divided by (32, 1, 1) and a
// local size of (1, 1, 1), whatever it was; the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void k(__global const int *signal, __constant int *taps, __global int *out, int length, int n) {
    __local int signal_block[2][75];
    __local int out_block[2][12];
    int i = get_global_id(0) * 32 - get_global_offset(0) * 31;
    if (i + 31 < n && length >= 1 && length <= 64) {
        event_t fetched;
        event_t stored;
        fetched = async_work_group_copy(signal_block[0], signal + i, length + 11, 0);
        for (int block_start = 0; block_start < 32; block_start += 12) {
            int block_count = min(12, 32 - block_start);
            int side = block_start / 12 % 2;
            wait_group_events(1, &fetched);
            if (block_start + 12 < 32) {
                int next_count = min(12, 20 - block_start);
                fetched = async_work_group_copy(signal_block[1 - side],
                                                signal + ((size_t)i + block_start + 12),
                                                next_count + length - 1, 0);
            }
            int sum[32];
            for (int item_x = block_start; item_x < block_start + block_count; item_x++)
                sum[item_x] = 0;
            for (int t = 0; t < length; t++)
                for (int item_x = block_start; item_x < block_start + block_count; item_x++)
                    sum[item_x] +=
                            signal_block[side][item_x - t - block_start + length - 1] * taps[t];
            for (int item_x = block_start; item_x < block_start + block_count; item_x++)
                out_block[side][item_x - block_start] = sum[item_x];
            mem_fence(CLK_LOCAL_MEM_FENCE);
            if (block_start > 0)
                wait_group_events(1, &stored);
            stored = async_work_group_copy(out + ((size_t)i + block_start), out_block[side],
                                           block_count, 0);
        }
        wait_group_events(1, &stored);
    } else {
        for (int item_x = 0; item_x < 32; item_x++)
            if (i + item_x < n) {
                int sum = 0;
                for (int t = 0; t < length; t++)
                    sum += signal[i + item_x + length - 1 - t] * taps[t];
                out[i + item_x] = sum;
            }
    }
}
