// Twice the id plus the counter is no window of the id plus the counter.
__kernel void pool(__global const int *in, __global int *out)
{
    int i = get_global_id(0);
    int best = INT_MIN;
    for (int t = 0; t < 8; t++)
        best = max(best, in[2 * i + t]);
    out[i] = best;
}
