// Tests that cannot be made once for all lanes, or not ahead of their place. `n` is 30.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    int4 later = i + (int4)(0, 1, 2, 3);
    const bool is_aligned = ((size_t)out | (size_t)in) % 16 == 0 && get_global_offset(0) % 4 == 0;
    if (is_aligned)
        *(__global int4 *)&out[i + 192] = later;
    else
        vstore4(later, 0, &out[i + 192]);
    if (i + 3 < n - 1) {
        int4 hits = 0;
        int4 loaded = 0;
        int4 out_stored = (int4)(7);
        if (is_aligned)
            *(__global int4 *)&out[i + 160] = out_stored;
        else
            vstore4(out_stored, 0, &out[i + 160]);
        later += 9;
        int4 out_stored2 = later < n - 1 ? (int4)(1) : (int4)(2);
        if (is_aligned)
            *(__global int4 *)&out[i] = out_stored2;
        else
            vstore4(out_stored2, 0, &out[i]);
        if (n) {
            if (is_aligned)
                loaded = *(__global const int4 *)&in[i];
            else
                loaded = vload4(0, &in[i]);
        }
        int4 out_stored3 = loaded < n - 1 ? (int4)(3) : (int4)(4);
        if (is_aligned)
            *(__global int4 *)&out[i + 32] = out_stored3;
        else
            vstore4(out_stored3, 0, &out[i + 32]);
        int hits_lanes[4];
        vstore4(hits, 0, hits_lanes);
        #pragma unroll
        for (int lane = 0; lane < 4; lane++)
            if (hits_lanes[lane]++ > 100 || i + lane < n)
                out[i + lane + 64] = 5;
        hits = vload4(0, hits_lanes);
        if (is_aligned)
            *(__global int4 *)&out[i + 96] = hits;
        else
            vstore4(hits, 0, &out[i + 96]);
        const char4 is_inside = convert_char4(-(i + (int4)(0, 1, 2, 3) < n - 1));
        if (i + 3 < n - 1) {
            int4 out_stored4 = (int4)(6);
            if (is_aligned)
                *(__global int4 *)&out[i + 128] = out_stored4;
            else
                vstore4(out_stored4, 0, &out[i + 128]);
        } else {
            char is_inside_lanes[4];
            vstore4(is_inside, 0, is_inside_lanes);
            #pragma unroll
            for (int lane = 0; lane < 4; lane++)
                if (is_inside_lanes[lane])
                    out[i + lane + 128] = 6;
        }
    } else {
        int later_lanes[4];
        vstore4(later, 0, later_lanes);
        #pragma unroll
        for (int lane = 0; lane < 4; lane++) {
            int hits = 0;
            int loaded;
            out[i + lane + 160] = i + lane < n - 1 ? 7 : 8;
            later_lanes[lane] += 9;
            out[i + lane] = later_lanes[lane] < n - 1 ? 1 : 2;
            if (n)
                loaded = in[i + lane];
            out[i + lane + 32] = loaded < n - 1 ? 3 : 4;
            if (hits++ > 100 || i + lane < n)
                out[i + lane + 64] = 5;
            out[i + lane + 96] = hits ;
            const char is_inside = i + lane < n - 1;
            if (is_inside)
                out[i + lane + 128] = 6;
        }
        later = vload4(0, later_lanes);
    }
}
