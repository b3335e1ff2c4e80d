// What the fast path must not take over from the code ahead of it, or settle within it. `n` is 3,
// and `width` is 30.
__constant int outer = 11;

__kernel void k(__global const int *in, __global int *out, int n, int width)
{
    const int i = get_global_id(0);
    __global int *cell = out + i;
    int old = cell[0];
    int u = n, limit = width;
    int copy = u;
    u++;
    cell[0] = 1;
    if (i >= width)
        return;
    old += 1;
    copy += i;
    cell[32] += old + copy + u;
    limit = 6;
    if (i < limit - 1)
        cell[64] += 1;
    switch (n) {
    case 0:
        if (i < 1) {
        case 3:
            cell[96] += 1;
        }
    }
    if (i < width - 1) {
        int outer = 2;
        cell[128] += outer;
    }
    cell[128] += outer;
    if (i - 2u < width - 1u)
        cell[160] += 1;
    if (i - 5u < width - 1u)
        cell[160] += 2;
    if (n < 0) {
        if (i < in[n * 1000] - 1)
            cell[192] += i / in[n * 2000];
    }
    cell[224] += (4 * i + 2) / (width + 30) + (i + 40) / (i + 20);
    if (i < width - 2) {
        int old = 2;
        cell[256] += old;
    }
}
