// Each item makes each call, even one whose arguments are the same for all.
__kernel void k(__global const int *in, __global int *out, int size)
{
    const int i = get_global_id(0);
    if (i >= size)
        return;
    if (size > 1000)
        printf("%d is too large\n", size);
    if (in[i] > 1000)
        printf("%d: %d\n", i, in[i]);
    out[i] = in[i];
}
