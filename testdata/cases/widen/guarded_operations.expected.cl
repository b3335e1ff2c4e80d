// A load, a division or a side effect behind a condition happens only in the work-items that pass it.
__kernel void k(__global const int *index, __global const int *table, __global int *out, int n) {
    int i = get_global_id(0);
    int at = index[i], tested = 0;
    int v = (at >= 0 && ++tested && at < n) ? table[at] : -1;
    if (at > 0)
        out[i] = v + 1000 / at + 5000 * tested;
    else if (at < -4)
        out[i] = tested;
}

// Made by clopt from k (checksum 1415c96d). Launch k_opt with the global size divided by (4, 1, 1)
// and any local size that divides it; the old sizes must divide evenly.
__kernel void k_opt(__global const int *index, __global const int *table, __global int *out, int n) {
    int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const bool is_aligned =
            ((size_t)index | (size_t)out) % 16 == 0 && get_global_offset(0) % 4 == 0;
    int4 at = is_aligned ? *(__global const int4 *)&index[i] : vload4(0, &index[i]);
    int4 tested = 0;
    int at_lanes[4];
    vstore4(at, 0, at_lanes);
    int tested_lanes[4];
    vstore4(tested, 0, tested_lanes);
    int v[4];
    #pragma unroll
    for (int lane = 0; lane < 4; lane++)
        v[lane] = (at_lanes[lane] >= 0 && ++tested_lanes[lane] && at_lanes[lane] < n)
                  ? table[at_lanes[lane]] : -1;
    tested = vload4(0, tested_lanes);
    int4 mask = at > 0;
    if (all(mask)) {
        int4 out_stored = vload4(0, v) + 1000 / at + 5000 * tested;
        if (is_aligned)
            *(__global int4 *)&out[i] = out_stored;
        else
            vstore4(out_stored, 0, &out[i]);
    } else if (any(mask)) {
        int at_lanes2[4];
        vstore4(at, 0, at_lanes2);
        int tested_lanes2[4];
        vstore4(tested, 0, tested_lanes2);
        #pragma unroll
        for (int lane = 0; lane < 4; lane++)
            if (at_lanes2[lane] > 0)
                out[i + lane] = v[lane] + 1000 / at_lanes2[lane] + 5000 * tested_lanes2[lane];
            else if (at_lanes2[lane] < -4)
                out[i + lane] = tested_lanes2[lane];
    } else {
        int4 mask2 = at < -4;
        if (all(mask2)) {
            if (is_aligned)
                *(__global int4 *)&out[i] = tested;
            else
                vstore4(tested, 0, &out[i]);
        } else if (any(mask2)) {
            int at_lanes3[4];
            vstore4(at, 0, at_lanes3);
            int tested_lanes3[4];
            vstore4(tested, 0, tested_lanes3);
            #pragma unroll
            for (int lane = 0; lane < 4; lane++)
                if (at_lanes3[lane] < -4)
                    out[i + lane] = tested_lanes3[lane];
        }
    }
}
