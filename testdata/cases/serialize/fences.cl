// The second barrier also orders the stores before the atomic that announces them.
__kernel void k(__global int *out, __global int *done, __local int *line)
{
    int lid = get_local_id(0);
    line[lid] = lid;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = line[15 - lid];
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (lid == 0)
        atomic_inc(done);
}
