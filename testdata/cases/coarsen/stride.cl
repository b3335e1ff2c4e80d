// A stride that does not divide the group leaves a shorter last block.
__kernel void k(__global const int *in, __global int *out, __local int *line)
{
    int lid = get_local_id(0), size = get_local_size(0);
    for (int i = lid; i < 50; i += size)
        line[i] = in[get_group_id(0) * 50 + i];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = line[49 - lid] + lid;
}
