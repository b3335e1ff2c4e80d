// A hint from the first column lines up with its loop, once that is rewritten.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0);
#pragma unroll 2
    for (int j = 0; j < n; j++)
        out[i] = j;
}
