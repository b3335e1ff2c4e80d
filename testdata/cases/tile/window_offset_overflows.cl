// The id plus 2 * r may be an int where 2 * r alone is none.
__kernel void k(__global const float *in, __global float *out, int r)
{
    int x = get_global_id(0);
    float sum = 0;
    for (int i = x; i <= x + r + r; i++)
        sum += in[i];
    out[x] = sum;
}
