// The start of a row may wrap, but does so alike for the load and the store.
__kernel void scan(__global uint *sums, int width)
{
    const int start = get_global_id(0) * width;
    for (int x = 1; x < width; x++)
        sums[start + x] += sums[start + x - 1];
}
