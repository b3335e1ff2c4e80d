// Loads that only seem common to the merged items, or rows of one stencil. `n` is 3, and `in` ends
// at 256.
__kernel void k(__global const int *in, __global int *out, int n, __global const int *other)
{
    const int x = get_global_id(0), y = get_global_id(1);
    __global int *cell = out + y * 8 + x + get_group_id(1) * 0;
    int v = in[x] > 1000 ? in[n * 1000] : x + y;
    if (in[x + y] > 1000)
        v += in[n * 1000];
    cell[0] = v;
    cell[32] = in[y + (y & 1) * 7] + in[y + (y & 1) * 7 + 1];
    cell[64] = in[y] + other[y + 1];
    cell[96] = in[y] + (((__global const uint *)in)[y + 1] > 5);
    cell[128] = in[x + 9 * y] + in[x + 9 * y + 1];
    cell[160] = in[x] + in[x + 1];
    int row = y * 2 + (in[y] & 1), here = in[row];
    cell[192] = here + x;
    int by_x = in[x];
    int by_y = in[y + 40];
    cell[224] = by_x * by_y;
    if (in[x + y] < 1000)
        return;
    v = in[n * 1000] + x + y;
    cell[256] = v;
}
