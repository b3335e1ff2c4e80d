// Nothing shows that only whole groups leave before the barrier.
__kernel void k(__global const int *in, __global int *out, __local int *line, int n)
{
    int i = get_global_id(0), lid = get_local_id(0);
    if (i >= n) {
        out[i] = -1;
        return;
    }
    const int own = in[i] + in[get_group_id(0) * 2000];
    line[lid] = own;
    for (int step = 8; step > 0; step >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid < step)
            line[lid] += line[lid + step];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = line[0] - own + in[get_group_id(0) * 4000];
}
