// Some of the merged items might leave before the barrier.
__kernel void k(__global int *out)
{
    int i = get_global_id(0);
    for (int j = 0; j < 2; j++) {
        out[i] += j;
        if (i >= 16)
            break;
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
    out[i] = i;
}
