// Four-channel pixels to one channel.
__kernel void rgba_to_grey(__global const uchar4 *in, __global uchar *out, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    uchar4 p = in[i];
    out[i] = (77 * p.x + 150 * p.y + 29 * p.z) >> 8;
}
