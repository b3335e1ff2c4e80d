// The last test only seems to imply the one before, since both are unsigned. `minus` is -1.
__kernel void k(__global const int *in, __global int *out, int minus, uint limit)
{
    const int i = get_global_id(0);
    out[i] = in[i];
    if (i < 32 && minus < limit && minus + 1 < limit)
        out[i] += 1;
}
