// Tests that cannot be made once for all lanes, or not ahead of their place. `n` is 30.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0);
    int later = i, hits = 0, loaded;
    out[i + 192] = later;
    out[i + 160] = i < n - 1 ? 7 : 8;
    later += 9;
    out[i] = later < n - 1 ? 1 : 2;
    if (n)
        loaded = in[i];
    out[i + 32] = loaded < n - 1 ? 3 : 4;
    if (hits++ > 100 || i < n)
        out[i + 64] = 5;
    out[i + 96] = hits ;
    const char is_inside = i < n - 1;
    if (is_inside)
        out[i + 128] = 6;
}
