// The second barrier also orders the stores before the atomic that announces them. The other
// kernels need theirs for an image and for a group copy.
// Rewritten by clopt: serialize. Launch k with the global size divided by (16, 1, 1) and a local
// size of (1, 1, 1) in place of (16, 1, 1); the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void k(__global int *out, __global int *done, __local int *line)
{
    const size_t first_x = get_global_id(0) * 16 - get_global_offset(0) * 15;
    for (int item_x = 0; item_x < 16; item_x++)
        line[item_x] = item_x;
    for (int item_x = 0; item_x < 16; item_x++)
        out[first_x + item_x] = line[15 - item_x];
    barrier(CLK_GLOBAL_MEM_FENCE);
    for (int item_x = 0; item_x < 1; item_x++)
        atomic_inc(done);
}

// Rewritten by clopt: serialize. Launch image with the global size divided by (16, 1, 1) and a
// local size of (1, 1, 1) in place of (16, 1, 1); the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void image(__read_write image2d_t image, __global float4 *out)
{
    const size_t first_x = get_global_id(0) * 16 - get_global_offset(0) * 15;
    for (int item_x = 0; item_x < 16; item_x++)
        write_imagef(image, (int2)(first_x + item_x, 0), (float4)(1.0f));
    barrier(CLK_IMAGE_MEM_FENCE);
    for (int item_x = 0; item_x < 16; item_x++)
        out[first_x + item_x] = read_imagef(image, (int2)((first_x + item_x) ^ 1, 0));
}

// Rewritten by clopt: serialize. Launch copy with the global size divided by (16, 1, 1) and a
// local size of (1, 1, 1) in place of (16, 1, 1); the old sizes must divide evenly.
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void copy(__global int *out, __local int *line)
{
    for (int item_x = 0; item_x < 16; item_x++)
        line[(size_t)item_x] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    event_t event = async_work_group_copy(out + get_group_id(0) * 16, line, 16, 0);
    wait_group_events(1, &event);
}
