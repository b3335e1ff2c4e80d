// A transpose with no tile.
__kernel void transpose_direct(__global const float *in, __global float *out, int w, int h)
{
    unsigned x = get_global_id(0), y = get_global_id(1);
    if (x < w && y < h)
        out[x * h + y] = in[y * w + x];
}
