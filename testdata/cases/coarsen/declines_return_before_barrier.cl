// Some of the merged items might leave before the barrier.
__kernel void k(__global int *out)
{
    int i = get_global_id(0);
    if (i >= 16)
        return;
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[i] = i;
}
