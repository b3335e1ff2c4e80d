// Interleaved 8-bit RGB to video-range luma, through helpers.
int weigh(int r, int g, int b)
{
    return (66 * r + 129 * g + 25 * b + 128) >> 8;
}

uchar to_video_range(int level)
{
    level += 16;
    return level > 235 ? 235 : level;
}

__kernel void rgb_to_luma(__global const uchar* rgb, __global uchar* grey, int width, int height)
{
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    const int at = y * width + x;
    grey[at] = to_video_range(weigh(rgb[3 * at], rgb[3 * at + 1], rgb[3 * at + 2]));
}
