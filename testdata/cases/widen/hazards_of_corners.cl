// Tests that cannot be made once for all lanes, or not ahead of their place. `n` is 30.
__kernel void k(__global const int *in, __global int *out, int n, int zero)
{
    const int i = get_global_id(0);
    int later = i, hits = 0, loaded;
    if (i >= n)
        return;
    later += 9;
    out[i] = later < n - 1 ? 1 : 2;
    loaded = in[i];
    out[i + 32] = loaded < n - 1 ? 3 : 4;
    if (hits++ > 100 || i < n)
        out[i + 64] = 5;
    out[i + 96] = hits + (i + 100) % (i + 20) + (i - 20) / (n - 11);
    const char is_inside = i < n - 8;
    if (is_inside)
        out[i + 128] = 6;
}
