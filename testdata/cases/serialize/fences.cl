// The second barrier also orders the stores before the atomic that announces them. The other
// kernels need theirs for an image and for a group copy.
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

__kernel void image(__read_write image2d_t image, __global float4 *out)
{
    write_imagef(image, (int2)(get_global_id(0), 0), (float4)(1.0f));
    barrier(CLK_IMAGE_MEM_FENCE);
    out[get_global_id(0)] = read_imagef(image, (int2)(get_global_id(0) ^ 1, 0));
}

__kernel void copy(__global int *out, __local int *line)
{
    line[get_local_id(0)] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    event_t event = async_work_group_copy(out + get_group_id(0) * 16, line, 16, 0);
    wait_group_events(1, &event);
}
