// A test that decides a barrier is the same in the whole group, though it mentions an id.
// Launch k with the global size divided by (2, 1, 1) and the local size divided by (2, 1, 1); the
// old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int stride_x = get_local_size(0);
    const size_t first_x = get_global_offset(0) + get_group_id(0) * get_local_size(0) * 2 +
            get_local_id(0);
    int lid = get_local_id(0);
    __local int line[16];
    int sum[2];
    #pragma unroll
    for (int item_x = 0; item_x < 2; item_x++)
        sum[item_x] = 0;
    event_t copied = async_work_group_copy(line, in, 16, 0);
    wait_group_events(1, &copied);
    for (int i = lid; i < 48; i += 16) {
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++)
            sum[item_x] += line[15 - (lid + item_x * stride_x)];
        barrier(CLK_LOCAL_MEM_FENCE);
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++)
            line[lid + item_x * stride_x] = in[i + item_x * stride_x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (first_x + stride_x < n) {
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++)
            out[first_x + item_x * stride_x] = sum[item_x];
    } else {
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++) {
            if (first_x + item_x * stride_x >= n)
                continue;
            out[first_x + item_x * stride_x] = sum[item_x];
        }
    }
}
