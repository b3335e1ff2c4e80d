// An item that has left loads nothing, though it stays for the barrier.
__kernel void k(__global const int *in, __global int *out, int size)
{
    __local int line[8];
    const int i = get_global_id(0), lid = get_local_id(0);
    if (i >= size)
        return;
    const int own = in[i];
    line[lid] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = line[7 - lid];
}
