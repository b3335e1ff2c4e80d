// The last test only seems to imply the one before, since its shift wraps. `big` is 2^30 - 1.
__kernel void k(__global const int *in, __global int *out, int big, int n)
{
    const int i = get_global_id(0);
    out[i] = in[i];
    if (i < 32 && (big << 1) < n && ((big + 1) << 1) < n)
        out[i] += 1;
}
