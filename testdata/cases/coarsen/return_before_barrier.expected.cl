// Whole groups leave before the barrier here, and must then do nothing more.
// Launch k with the global size divided by (4, 1, 1) and the local size divided by (4, 1, 1); the
// old sizes must divide evenly; give line 8 more bytes.
__kernel void k(__global const int *in, __global int *out, __local int *line, int n)
{
    line = (__local int *)(((size_t)line + 7) & ~(size_t)7);
    const int stride_x = get_local_size(0) * 2;
    int i = get_global_offset(0) + get_group_id(0) * get_local_size(0) * 4 + get_local_id(0) * 2;
    int lid = get_local_id(0) * 2;
    const bool is_aligned = ((size_t)out | (size_t)in) % 8 == 0 && get_global_offset(0) % 2 == 0;
    if (i >= n) {
        if (is_aligned) {
            #pragma unroll
            for (int item_x = 0; item_x < 2; item_x++)
                *(__global int2 *)&out[i + item_x * stride_x] = (int2)(-1);
        } else {
            #pragma unroll
            for (int item_x = 0; item_x < 2; item_x++)
                vstore2((int2)(-1), 0, &out[i + item_x * stride_x]);
        }
    } else {
        for (int item_x = 0; item_x < 2; item_x++) {
            const int2 has_left = -(i + item_x * stride_x + (int2)(0, 1) >= n);
            {
                int has_left_lanes[2];
                vstore2(has_left, 0, has_left_lanes);
                #pragma unroll
                for (int lane = 0; lane < 2; lane++)
                    if (has_left_lanes[lane]) {
                        out[i + item_x * stride_x + lane] = -1;
                    }
            }
        }
    }
    bool is_needed = 0;
    #pragma unroll
    for (int item_x = 0; item_x < 2; item_x++) {
        const int2 has_left = -(i + item_x * stride_x + (int2)(0, 1) >= n);
        int has_left_lanes2[2];
        vstore2(has_left, 0, has_left_lanes2);
        #pragma unroll
        for (int lane = 0; lane < 2; lane++)
            if (!has_left_lanes2[lane])
                is_needed = 1;
    }
    if (!is_needed)
        return;
    int2 own[2];
    #pragma unroll
    for (int item_x = 0; item_x < 2; item_x++)
        own[item_x] = 0;
    if (i + (stride_x + 1) < n) {
        int in_shared = in[get_group_id(0) * 2000];
        if (is_aligned) {
            #pragma unroll
            for (int item_x = 0; item_x < 2; item_x++)
                own[item_x] = *(__global const int2 *)&in[i + item_x * stride_x] + in_shared;
        } else {
            #pragma unroll
            for (int item_x = 0; item_x < 2; item_x++)
                own[item_x] = vload2(0, &in[i + item_x * stride_x]) + in_shared;
        }
    } else {
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++) {
            const int2 has_left = -(i + item_x * stride_x + (int2)(0, 1) >= n);
            {
                int has_left_lanes3[2];
                vstore2(has_left, 0, has_left_lanes3);
                int own_lanes[2];
                vstore2(own[item_x], 0, own_lanes);
                #pragma unroll
                for (int lane = 0; lane < 2; lane++)
                    if (!has_left_lanes3[lane])
                        own_lanes[lane] =
                                in[i + item_x * stride_x + lane] + in[get_group_id(0) * 2000];
                own[item_x] = vload2(0, own_lanes);
            }
        }
    }
    if (i + (stride_x + 1) < n) {
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++)
            *(__local int2 *)&line[lid + item_x * stride_x] = own[item_x];
    } else {
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++) {
            const int2 has_left = -(i + item_x * stride_x + (int2)(0, 1) >= n);
            {
                int has_left_lanes4[2];
                vstore2(has_left, 0, has_left_lanes4);
                int own_lanes2[2];
                vstore2(own[item_x], 0, own_lanes2);
                #pragma unroll
                for (int lane = 0; lane < 2; lane++)
                    if (!has_left_lanes4[lane])
                        line[lid + item_x * stride_x + lane] = own_lanes2[lane];
            }
        }
    }
    for (int step = 8; step > 0; step >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (i + (stride_x + 1) < n)
            if (lid + (stride_x + 1) < step) {
                #pragma unroll
                for (int item_x = 0; item_x < 2; item_x++)
                    *(__local int2 *)&line[lid + item_x * stride_x] =
                            *(__local int2 *)&line[lid + item_x * stride_x] +
                            vload2(0, &line[lid + item_x * stride_x + step]);
            } else {
                for (int item_x = 0; item_x < 2; item_x++)
                    for (int lane = 0; lane < 2; lane++)
                        if (lid + item_x * stride_x + lane < step)
                            line[lid + item_x * stride_x + lane] += line[lid + item_x * stride_x +
                                    lane + step];
            }
        else {
            for (int item_x = 0; item_x < 2; item_x++) {
                const int2 has_left = -(i + item_x * stride_x + (int2)(0, 1) >= n);
                {
                    int has_left_lanes5[2];
                    vstore2(has_left, 0, has_left_lanes5);
                    #pragma unroll
                    for (int lane = 0; lane < 2; lane++)
                        if (!has_left_lanes5[lane])
                            if (lid + item_x * stride_x + lane < step)
                                line[lid + item_x * stride_x + lane] += line[lid +
                                        item_x * stride_x + lane + step];
                }
            }
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i + (stride_x + 1) < n) {
        int line_shared = line[0];
        int in_shared2 = in[get_group_id(0) * 4000];
        int2 out_value[2];
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++)
            out_value[item_x] = line_shared - own[item_x] + in_shared2;
        if (is_aligned) {
            #pragma unroll
            for (int item_x = 0; item_x < 2; item_x++)
                *(__global int2 *)&out[i + item_x * stride_x] = out_value[item_x];
        } else {
            #pragma unroll
            for (int item_x = 0; item_x < 2; item_x++)
                vstore2(out_value[item_x], 0, &out[i + item_x * stride_x]);
        }
    } else {
        #pragma unroll
        for (int item_x = 0; item_x < 2; item_x++) {
            const int2 has_left = -(i + item_x * stride_x + (int2)(0, 1) >= n);
            {
                int has_left_lanes6[2];
                vstore2(has_left, 0, has_left_lanes6);
                int own_lanes3[2];
                vstore2(own[item_x], 0, own_lanes3);
                #pragma unroll
                for (int lane = 0; lane < 2; lane++)
                    if (!has_left_lanes6[lane])
                        out[i + item_x * stride_x +
                                lane] = line[0] - own_lanes3[lane] + in[get_group_id(0) * 4000];
            }
        }
    }
}
