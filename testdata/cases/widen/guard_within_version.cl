// The whole body is an earlier pass's test, with the bounds guard inside; both must survive.
__kernel void k(__global int *out, int offset, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    out[i] = i + offset;
}
