// Local memory is declared among the aligned accesses, and cannot go into a branch with them.
__kernel void k(__global const int *in, __global int *out)
{
    const int i = get_global_id(0), lid = get_local_id(0);
    out[i] = in[i];
    __local int line[8];
    line[lid] = in[i];
    out[i + 32] = line[lid];
}
