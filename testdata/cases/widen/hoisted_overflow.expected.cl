// With no trips, nothing computes `big * 2` or `big + 1`; the test of the fast path must not either.
// Rewritten by clopt: widen.
__kernel void k(__global const int *in, __global int *out, int trips, int big)
{
    const size_t place_x = get_global_id(0) - get_global_offset(0);
    const size_t worker_x = place_x / 32768 / 4 * 32768 + place_x % 32768;
    if (place_x / 32768 % 4 != 0 || worker_x >= (get_global_size(0) + 3) / 4)
        return;
    const size_t first_x = get_global_offset(0) + worker_x * 4;
    int i = first_x;
    const size_t end_x = get_global_offset(0) + get_global_size(0);
    if (first_x + 3 < end_x && i + 3 <= (int)((uint)big * 2) &&
        i + 3 <= ((int)((uint)big + 1) & 63) && ((size_t)in | (size_t)out) % 16 == 0 &&
        get_global_offset(0) % 4 == 0) {
        int4 sum = 0;
        for (int k = 0; k < trips; k++) {
            int4 index = min(i + k + (int4)(0, 1, 2, 3), (int4)(70));
            sum += (int4)(in[index.s0], in[index.s1], in[index.s2], in[index.s3]) +
                   *(__global const int4 *)&in[i] + *(__global const int4 *)&in[i];
        }
        *(__global int4 *)&out[i] = sum + *(__global const int4 *)&in[i];
    } else {
        for (int lane = 0; lane < 4; lane++) {
            int sum = 0;
            if (first_x + lane >= end_x)
                continue;
            for (int k = 0; k < trips; k++)
                sum += in[min(i + lane + k, 70)] + in[min(i + lane, big * 2)] +
                       in[min(i + lane, (big + 1) & 63)];
            out[i + lane] = sum + in[i + lane];
        }
    }
}
