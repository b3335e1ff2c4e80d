// Neither test may become the end of the loop over the items. `n` is 3.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int lid = get_local_id(0);
    const uchar low = get_local_id(0);
    const int own = in[lid] * 4;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (low < n)
        out[lid] += 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < own)
        out[lid] += 2;
    barrier(CLK_LOCAL_MEM_FENCE);
}
