// With no trips, nothing computes `big * 2` or `big + 1`; the test of the fast path must not either.
__kernel void k(__global const int *in, __global int *out, int trips, int big)
{
    int i = get_global_id(0), sum = 0;
    for (int k = 0; k < trips; k++)
        sum += in[min(i + k, 70)] + in[min(i, big * 2)] + in[min(i, (big + 1) & 63)];
    out[i] = sum + in[i];
}
