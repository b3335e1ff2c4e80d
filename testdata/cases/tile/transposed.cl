__kernel void flip(__global const float *src, __global float *dst, int width, int height)
{
    int x = get_global_id(0);
    int y = get_global_id(1);
    if (x < width && y < height)
        dst[x * height + y] = src[y * width + x];
}
