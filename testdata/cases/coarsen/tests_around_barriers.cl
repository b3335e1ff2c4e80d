// Only in groups of 16 do all work-items pass these barriers equally often.
__kernel void k(__global const int *in, __global int *out, int n)
{
    int lid = get_local_id(0), sum = 0;
    __local int line[16];
    event_t copied = async_work_group_copy(line, in, 16, 0);
    wait_group_events(1, &copied);
    for (int i = lid; i < 48; i += 16) {
        sum += line[15 - lid];
        barrier(CLK_LOCAL_MEM_FENCE);
        line[lid] = in[i];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (get_global_id(0) >= n)
        return;
    out[get_global_id(0)] = sum;
}
