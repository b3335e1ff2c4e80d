// The literal would end with the loop over the items, before its last use.
__kernel void k(__global int *out)
{
    int i = get_global_id(0);
    int *pair = (int[]){i, 2 * i};
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[i] = pair[1];
}
