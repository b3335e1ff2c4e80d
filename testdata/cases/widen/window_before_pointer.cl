// The window starts before the cell that `row` points to, where an unsigned index cannot reach.
__kernel void k(__global const int *in, __global int *out)
{
    const uint u = get_global_id(0);
    __global const int *row = in + 1;
    out[u] = row[u] * 3 + in[u];
    out[u + 32] = row[2 * u] * 3 + row[2 * (int)u - 1];
}
