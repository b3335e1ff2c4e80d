// Channels that together fill a range are loaded as vectors; a range with gaps is not.
int weigh(int r, int g, int b)
{
    if (r > 200)
        return 255;
    return (66 * r + 129 * g + 25 * b + 128) >> 8;
}

__kernel void k(__global const uchar *rgb, __global uchar *grey, __global uchar *pairs)
{
    int i = get_global_id(0);
    grey[i] = weigh(rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2]);
    uchar first = rgb[3 * i], second = rgb[3 * i + 1];
    pairs[2 * i] = first + second;
    pairs[2 * i + 1] = first - second;
}
