// A goto skips an assignment and a test, and a label stands where a copy would repeat it.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0);
    int v;
    for (int j = 0; j < 2; j++) {
        if (j)
            goto use;
        {
            v = in[i];
        use:
            out[i] += v;
        }
    }
    if (n)
        goto done;
    out[i] += 5;
done:
    if (i < n - 1)
        out[i] += 7;
}
