// Each operation would overflow in the work-items that skip it.
__kernel void k(__global const int *in, __global const uchar *bytes, __global int *out, int big)
{
    int i = get_global_id(0);
    int v = in[i] < 0 ? INT_MAX : in[i] & 1023;
    int result = v < 1024 ? v * v : 0;
    if (v < 1024 && v + 1 > 500)
        result += v * 3;
    if (v > 2000 && v < 3000)
        result = big * big - v;
    for (int n = v; n < 1030; n++)
        result -= n;
    uchar byte = bytes[i];
    if (byte > 100)
        result = byte * 2 + 1; // cannot overflow in any lane
    out[i] = result;
}
