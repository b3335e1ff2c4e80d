// Labels and gotos stay within one item's turn.
__kernel void k(__global const int *in, __global int *out)
{
    int i = get_global_id(0), rounds = 0;
    int v = in[i];
    if (v < 0)
        goto done;
again:
    rounds++;
    v /= 2;
    if (v)
        goto again;
done:
    out[i] = rounds;
}
