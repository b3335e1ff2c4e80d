// Tests on the local id that must not become the end of the loop over the items. `n` is 3.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0), lid = get_local_id(0);
    __global int *cell = out + i;
    const int own = in[i] / 9;
    if (lid < own)
        cell[0] += 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid == 3)
        cell[32] += 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < n)
        cell[64] += 1;
    cell[64] += 2;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < n)
        cell[96] += 1;
    else
        cell[96] += 2;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < n)
        atomic_inc(&cell[128]);
}
