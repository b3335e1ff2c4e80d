// Turns a picture clockwise.
__kernel void quarter_turn(__global const uchar4 *in, __global uchar4 *out, int width, int height)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    out[x * height + (height - 1 - y)] = in[y * width + x];
}
