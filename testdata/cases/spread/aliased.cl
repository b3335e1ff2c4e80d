// With one buffer for both, each trip loads what the last one stored.
__kernel void shift(__global const int *src, __global int *dst, int width)
{
    int y = get_global_id(0);
    for (int x = 0; x < width - 1; x++)
        dst[y * width + x + 1] = src[y * width + x] + 1;
}
