// An unsigned value that is loaded through a pointer is no address, and may wrap. `low[0]` is 6.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and the local size
// divided by (4, 1, 1); the old sizes must divide evenly.
__kernel void k(__global const uint *low, __global int *out)
{
    const uint u = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const bool is_aligned = (size_t)out % 16 == 0 && get_global_offset(0) % 4 == 0;
    if ((long)low[0] + 6 >= (int)u && (int)u >= (long)low[0]) {
        int4 out_stored = (int4)(1);
        if (is_aligned)
            *(__global int4 *)&out[u] = out_stored;
        else
            vstore4(out_stored, 0, &out[u]);
    } else {
        for (int lane = 0; lane < 4; lane++)
            if (u + lane - low[0] < 10)
                out[u + lane] = 1;
    }
    if ((long)low[0] + 2147483644 >= (int)u && (int)u >= (long)low[0]) {
        int4 out_stored2 = (int4)(2);
        if (is_aligned)
            *(__global int4 *)&out[u + 32] = out_stored2;
        else
            vstore4(out_stored2, 0, &out[u + 32]);
    } else {
        for (int lane = 0; lane < 4; lane++)
            if ((int)(u + lane - low[0] + 0x80000000u) < 0)
                out[u + lane + 32] = 2;
    }
    if (4 * (long)u <= 51 && 4 * (long)u >= 24) {
        int4 out_stored3 = (int4)(3);
        if (is_aligned)
            *(__global int4 *)&out[u + 64] = out_stored3;
        else
            vstore4(out_stored3, 0, &out[u + 64]);
    } else {
        for (int lane = 0; lane < 4; lane++)
            if ((size_t)(out + (u + lane)) - (size_t)(out + 6) < 40)
                out[u + lane + 64] = 3;
    }
    if ((int)u <= 12 && (int)u >= 6) {
        int4 out_stored4 = (int4)(4);
        if (is_aligned)
            *(__global int4 *)&out[u + 96] = out_stored4;
        else
            vstore4(out_stored4, 0, &out[u + 96]);
    } else {
        for (int lane = 0; lane < 4; lane++)
            if (10 > u + lane - 6)
                out[u + lane + 96] = 4;
    }
    barrier(CLK_GLOBAL_MEM_FENCE); // no fast path joins the tests before it
}
