// The accesses get no aligned version: `line` could not go into it.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0);
    out[i] = in[i];
    __local int *unused, line[8];
    line[get_local_id(0)] = in[i];
    out[i + 32] = line[get_local_id(0)];
}
