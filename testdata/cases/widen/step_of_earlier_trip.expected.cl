// `last` grows by the scale of the trip before, which does not cancel against this trip's.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int n)
{
    int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    int4 last = 0;
    const bool is_aligned = ((size_t)out | (size_t)in) % 16 == 0 && get_global_offset(0) % 4 == 0;
    for (int trip = 0; trip < n; trip++) {
        const int scale = n - trip;
        if (trip > 0) {
            int4 index = last - (i + (int4)(0, 1, 2, 3)) * scale + (i + (int4)(0, 1, 2, 3));
            int4 out_loaded = is_aligned ? *(__global int4 *)&out[i] : vload4(0, &out[i]);
            int4 out_stored =
                    out_loaded + (int4)(in[index.s0], in[index.s1], in[index.s2], in[index.s3]);
            if (is_aligned)
                *(__global int4 *)&out[i] = out_stored;
            else
                vstore4(out_stored, 0, &out[i]);
        }
        int4 mask =
                -(int4)(trip > 0) && last < as_int4(as_uint4(i + (int4)(0, 1, 2, 3)) * scale + 10);
        if (all(mask)) {
            int4 out_loaded2 = is_aligned ? *(__global int4 *)&out[i] : vload4(0, &out[i]);
            int4 in_loaded = is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i]);
            int4 out_stored2 = out_loaded2 + in_loaded;
            if (is_aligned)
                *(__global int4 *)&out[i] = out_stored2;
            else
                vstore4(out_stored2, 0, &out[i]);
        } else if (any(mask)) {
            int last_lanes[4];
            vstore4(last, 0, last_lanes);
            #pragma unroll
            for (int lane = 0; lane < 4; lane++)
                if (trip > 0 && last_lanes[lane] < (i + lane) * scale + 10)
                    out[i + lane] += in[i + lane];
        }
        last = (i + (int4)(0, 1, 2, 3)) * scale;
    }
}
