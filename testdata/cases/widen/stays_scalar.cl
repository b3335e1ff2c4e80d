// A volatile variable stays one, no double vector appears in a kernel that names no double, and a
// return keeps its call.
void mark(__global int *cell)
{
    *cell = -1;
}

__kernel void k(__global const int *in, __global int *out)
{
    const int i = get_global_id(0);
    volatile int seen = in[i];
    out[i] = in[i] * 0.5;
    if (seen > 50)
        return mark(out + i + 32);
    out[i + 32] = 1;
}
