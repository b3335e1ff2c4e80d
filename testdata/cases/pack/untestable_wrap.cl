// The index may wrap, and a test ahead of the loop could divide by zero.
__kernel void k(__global int *out, uint size, uint parts, int n)
{
    for (int j = 0; j < n; j++)
        out[size / parts + j] = j;
}
