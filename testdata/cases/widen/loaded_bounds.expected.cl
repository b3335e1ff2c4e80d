// An unsigned value that is loaded through a pointer is no address, and may wrap. `low[0]` is 6.
// Launch k with the global size divided by (4, 1, 1) and the local size divided by (4, 1, 1); the
// old sizes must divide evenly.
__kernel void k(__global const uint *low, __global int *out)
{
    const uint u = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const bool is_aligned = (size_t)out % 16 == 0 && get_global_offset(0) % 4 == 0;
    if (u + 3 - low[0] < 10 && u - low[0] <= u + 3 - low[0])
        if (is_aligned) {
            *(__global int4 *)&out[u] = (int4)(1);
        } else {
            vstore4((int4)(1), 0, &out[u]);
        }
    else {
        for (int lane = 0; lane < 4; lane++)
            if (u + lane - low[0] < 10)
                out[u + lane] = 1;
    }
    int4 mask = convert_int4(u - low[0] + 0x80000000u + (uint4)(0, 1, 2, 3)) < 0;
    if (is_aligned) {
        if (all(mask)) {
            *(__global int4 *)&out[u + 32] = (int4)(2);
        } else if (any(mask)) {
            #pragma unroll
            for (int lane = 0; lane < 4; lane++)
                if ((int)(u + lane - low[0] + 0x80000000u) < 0)
                    out[u + lane + 32] = 2;
        }
    } else {
        if (all(mask)) {
            vstore4((int4)(2), 0, &out[u + 32]);
        } else if (any(mask)) {
            #pragma unroll
            for (int lane = 0; lane < 4; lane++)
                if ((int)(u + lane - low[0] + 0x80000000u) < 0)
                    out[u + lane + 32] = 2;
        }
    }
    int4 mask2 = -(int4)((size_t)(out + u) - (size_t)(out + 6) < 40,
                         (size_t)(out + (u + 1)) - (size_t)(out + 6) < 40,
                         (size_t)(out + (u + 2)) - (size_t)(out + 6) < 40,
                         (size_t)(out + (u + 3)) - (size_t)(out + 6) < 40);
    if (is_aligned) {
        if (all(mask2)) {
            *(__global int4 *)&out[u + 64] = (int4)(3);
        } else if (any(mask2)) {
            #pragma unroll
            for (int lane = 0; lane < 4; lane++)
                if ((size_t)(out + (u + lane)) - (size_t)(out + 6) < 40)
                    out[u + lane + 64] = 3;
        }
    } else {
        if (all(mask2)) {
            vstore4((int4)(3), 0, &out[u + 64]);
        } else if (any(mask2)) {
            #pragma unroll
            for (int lane = 0; lane < 4; lane++)
                if ((size_t)(out + (u + lane)) - (size_t)(out + 6) < 40)
                    out[u + lane + 64] = 3;
        }
    }
    if (10 > u + 3 - 6 && u - 6 <= u + 3 - 6)
        if (is_aligned) {
            *(__global int4 *)&out[u + 96] = (int4)(4);
        } else {
            vstore4((int4)(4), 0, &out[u + 96]);
        }
    else {
        for (int lane = 0; lane < 4; lane++)
            if (10 > u + lane - 6)
                out[u + lane + 96] = 4;
    }
    barrier(CLK_GLOBAL_MEM_FENCE); // no fast path joins the tests before it
}
