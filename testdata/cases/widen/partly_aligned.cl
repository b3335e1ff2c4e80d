// `in` is tested for the larger of its two vectors, `odd` is 1, and the first store is not behind
// the fast path's test.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0);
    const bool odd = 4 * n;
    out[i] = ((__global const char *)in)[i] + in[i] + in[i + odd];
    if (i < n - 1)
        out[i + 32] = 1;
}
