// A difference of pointers is signed, but has no unsigned form and needs none.
// Rewritten by clopt: widen.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const size_t place_x = get_global_id(0) - get_global_offset(0);
    const size_t worker_x = place_x / 32768 / 4 * 32768 + place_x % 32768;
    if (place_x / 32768 % 4 != 0 || worker_x >= (get_global_size(0) + 3) / 4)
        return;
    const size_t first_x = get_global_offset(0) + worker_x * 4;
    int i = first_x;
    __global const int *end = in + n;
    const size_t end_x = get_global_offset(0) + get_global_size(0);
    if (first_x + 3 < end_x && ((size_t)in | (size_t)out) % 16 == 0 &&
        get_global_offset(0) % 4 == 0) {
        int4 v = *(__global const int4 *)&in[i];
        *(__global int4 *)&out[i] = v > 0 ? as_int4(as_uint4(v) + (int)(end - in)) : (int4)(1);
    } else {
        for (int lane = 0; lane < 4; lane++) {
            if (first_x + lane >= end_x)
                continue;
            int v = in[i + lane];
            out[i + lane] = v > 0 ? v + (int)(end - in) : 1;
        }
    }
}
