// Each operation would overflow in the work-items that skip it.
// Rewritten by clopt: widen.
__kernel void k(__global const int *in, __global const uchar *bytes, __global int *out, int big)
{
    const size_t place_x = get_global_id(0) - get_global_offset(0);
    const size_t worker_x = place_x / 32768 / 4 * 32768 + place_x % 32768;
    if (place_x / 32768 % 4 != 0 || worker_x >= (get_global_size(0) + 3) / 4)
        return;
    const size_t first_x = get_global_offset(0) + worker_x * 4;
    int i = first_x;
    const size_t end_x = get_global_offset(0) + get_global_size(0);
    if (first_x + 3 < end_x && ((size_t)in | (size_t)out) % 16 == 0 &&
        (get_global_offset(0) | (size_t)bytes) % 4 == 0) {
        int4 v = *(__global const int4 *)&in[i] < 0 ? (int4)(INT_MAX)
                 : *(__global const int4 *)&in[i] & 1023;
        int4 result = v < 1024 ? as_int4(as_uint4(v) * as_uint4(v)) : (int4)(0);
        result = v < 1024 && as_int4(as_uint4(v) + 1) > 500
                 ? as_int4(as_uint4(result) + as_uint4(v) * 3) : result;
        result = v > 2000 && v < 3000 ? as_int4((int)((uint)big * big) - as_uint4(v)) : result;
        {
            int4 n = v;
            int4 active = -1;
            for (; any(active &= n < 1030);) {
                result = active ? as_int4(as_uint4(result) - as_uint4(n)) : result;
                n = active ? as_int4(as_uint4(n) + 1) : n;
            }
        }
        uchar4 byte = *(__global const uchar4 *)&bytes[i];
        result = convert_int4(byte) > 100 ? convert_int4(byte) * 2 + 1 : result; // cannot overflow in any lane
        *(__global int4 *)&out[i] = result;
    } else {
        for (int lane = 0; lane < 4; lane++) {
            if (first_x + lane >= end_x)
                continue;
            int v = in[i + lane] < 0 ? INT_MAX : in[i + lane] & 1023;
            int result = v < 1024 ? v * v : 0;
            if (v < 1024 && v + 1 > 500)
                result += v * 3;
            if (v > 2000 && v < 3000)
                result = big * big - v;
            for (int n = v; n < 1030; n++)
                result -= n;
            uchar byte = bytes[i + lane];
            if (byte > 100)
                result = byte * 2 + 1;
            out[i + lane] = result;
        }
    }
}
