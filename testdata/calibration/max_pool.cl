// The largest of each 2x2 block.
#define MAX(a, b) ((a) > (b) ? (a) : (b))

__kernel void max_pool(__global const short *in, __global short *out, int width)
{
    int x = get_global_id(0), y = get_global_id(1);
    int at = 2 * y * 2 * width + 2 * x;
    short top = MAX(in[at], in[at + 1]);
    short bottom = MAX(in[at + 2 * width], in[at + 2 * width + 1]);
    out[y * width + x] = MAX(top, bottom);
}
