// The arrays move to the top of the kernel, and the pointers that are declared with them must not.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0), lid = get_local_id(0);
    __local int at;
    if (lid == 0)
        at = n + get_group_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    __local int line[8], *chosen = line + at;
    line[lid] = in[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (in[i] > 50)
        return;
    __local int copy[8], *other = chosen + 1;
    copy[lid] = *other;
    out[i] = *chosen + 3 * copy[lid];
}
