// The counter passes zero on the way to its bound, so != is not <.
__kernel void k(__global const float *a, __global float *out, uint first, uint end)
{
    int row = get_global_id(0);
    float sum = 0;
    for (uint t = first; t != end; t++)
        sum += a[row * 32 + (t & 31)];
    out[row] = sum;
}
