// The work-items that are left over would repeat the second copies of the others.
__kernel void k(__global const int *in, __global int *out)
{
    const int i = get_global_id(0);
    out[i] += in[i] + 1;
}
