// Lanes within one row share the quotient; those that straddle a row's end take the slow path.
__kernel void k(__global const int *in, __global int *out, int width, int shift, uint zero)
{
    int i = get_global_id(0);
    int x = i % width, y = i / width;
    int north = y == 0 ? i : i - width;
    out[i] = in[(y + 1) * width + x] - in[north] + 1000 * y + (i + shift) / width + (i + shift) % width;
    if (zero)
        out[i] += i / zero;
}
