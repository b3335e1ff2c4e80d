// The remainder must not move ahead of the test of its divisor, into that of the fast path.
__kernel void k(__global int *out, int n, int zero)
{
    const int i = get_global_id(0);
    if (i >= n)
        return;
    if (zero)
        out[i] = i < n % zero - 1 ? 1 : 2;
}
