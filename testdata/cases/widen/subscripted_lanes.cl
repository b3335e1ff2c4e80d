// A subscript of a vector in memory is a place to store to.
__kernel void k(__global const int *in, __global int2 *out)
{
    const int i = get_global_id(0);
    out[i][1] = in[i] + 1;
}
