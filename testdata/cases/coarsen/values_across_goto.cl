// `count` and `kept` last across jumps, so neither declaration may move closer to its uses.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0);
    int count = 0;
    int trips = 0;
    int kept;
again:
    trips++;
    out[i] += in[max(i - 1, 0)] + count++;
    if (trips < n)
        goto again;
    for (int j = 0; j < n; j++) {
        if (j > 0)
            goto use;
        kept = in[i];
    use:
        out[i + 32] += kept;
    }
}
