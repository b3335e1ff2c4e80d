// Each item's lower row is the next item's upper row.
__kernel void smooth(__global const int *in, __global int *out, int width, int height)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (y >= height)
        return;
    out[y * width + x] = in[y * width + x] + 2 * in[(y + 1) * width + x] + in[(y + 2) * width + x];
}
