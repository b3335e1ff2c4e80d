// 8-bit pixels through a table.
__kernel void tone_curve(__global const uchar *in, __global const uchar *curve, __global uchar *out)
{
    size_t i = get_global_id(0);
    out[i] = curve[in[i]];
}
