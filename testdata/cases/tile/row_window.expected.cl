__kernel void fir(__global const short *signal, __global int *out)
{
    int i = get_global_id(0);
    int sum = 0;
    for (int t = 0; t < 9; t++)
        sum += signal[i + t] * t;
    out[i] = sum;
}

// Made by clopt from fir (checksum 5b904fd7). Launch fir_opt with a global size of (ceil(x / 64) *
// 32, y, z) in place of (x, y, z) and a local size of (32, 1, 1), whatever it was; x % 64 must be
// 22.
__kernel __attribute__((reqd_work_group_size(32, 1, 1)))
void fir_opt(__global const short *signal, __global int *out)
{
    const size_t old_size_x = get_num_groups(0) * 64 - 42;
    __local short signal_tile[72];

    // A group takes a block of 64 values of i.
    const uint item = get_local_id(0);
    const int first_i = get_global_offset(0) + get_group_id(0) * 64;
    int i_count = min((int)(old_size_x - get_group_id(0) * 64), 64);

    // Copy the block's cells and their border.
    for (int tile_i = item; tile_i < i_count + 8; tile_i += 32) {
        const int local_i = max(tile_i - 8, 0);
        int i = first_i + local_i;
        int t = tile_i - local_i;
        signal_tile[tile_i] = signal[i + t];
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    #pragma unroll
    for (int own_i = 0; own_i < 2; own_i++) {
        const int local_i = item + own_i * 32;
        if (local_i < i_count) {
            int sum = 0;
            for (int t = 0; t < 9; t++)
                sum += signal_tile[local_i + t] * t;
            int i = first_i + local_i;
            out[i] = sum;
        }
    }
}
