// The first half of an integral image. Each sum is read back from memory.
__kernel void running_sums(__global const uchar *pixels, __global uint *sums, int width)
{
    const int start = get_global_id(0) * width;
    sums[start] = pixels[start];
    for (int x = 1; x < width; x++)
        sums[start + x] = sums[start + x - 1] + pixels[start + x];
}
