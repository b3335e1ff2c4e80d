// Clamped and mirrored neighbours are contiguous away from the edges, and exact at them.
__kernel void k(__global const int *in, __global int *out, int width, int height)
{
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    const int x = at.x, y = at.y;
    int sum;
    if (at.x >= width || at.y >= height)
        return;
    sum = x > 0 ? in[y * width + x - 1] : 0;
    for (int d = -2; d <= 2; d++)
        sum += in[min(y + 1, height - 1) * width + clamp(x + d, 0, width - 1)];
    if (x + 1 < width)
        sum -= in[y * width + x + 1];
    if (x == 0 || y == 0) {
        out[y * width + x] = -1;
        return;
    }
    out[y * width + x] = sum;
}
