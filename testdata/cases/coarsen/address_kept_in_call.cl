// The argument of a built-in keeps the address, so `value` must outlive the item's first turn.
__kernel void k(__global const int *in, __global int *out, int n)
{
    int i = get_global_id(0);
    int *kept;
    int value = in[i];
    int size = abs(*(kept = &value));
    out[i] = size;
    if (n > 3)
        out[i + 32] = *kept;
}
