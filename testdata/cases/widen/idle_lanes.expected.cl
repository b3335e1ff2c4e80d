// An idle lane must not load out of bounds or divide by zero, nor may a branch that no lane takes.
// Rewritten by clopt: widen.
__kernel void k(__global const int *in, __global const int *table, __global int *out, int far, int zero)
{
    const size_t place_x = get_global_id(0) - get_global_offset(0);
    const size_t worker_x = place_x / 32768 / 4 * 32768 + place_x % 32768;
    if (place_x / 32768 % 4 != 0 || worker_x >= (get_global_size(0) + 3) / 4)
        return;
    const size_t first_x = get_global_offset(0) + worker_x * 4;
    int i = first_x;
    const size_t end_x = get_global_offset(0) + get_global_size(0);
    if (first_x + 3 < end_x && ((size_t)in | (size_t)out) % 16 == 0 &&
        get_global_offset(0) % 4 == 0) {
        int4 at = *(__global const int4 *)&in[i] * 1000000;
        int4 v = 0;
        int4 w = 1;
        int4 cell = i + (int4)(0, 1, 2, 3);
        int at_lanes[4];
        vstore4(at, 0, at_lanes);
        int v_lanes[4];
        vstore4(v, 0, v_lanes);
        #pragma unroll
        for (int lane = 0; lane < 4; lane++)
            if (at_lanes[lane] == 0)
                v_lanes[lane] = table[at_lanes[lane]];
        v = vload4(0, v_lanes);
        int4 mask = *(__global const int4 *)&in[i] > 1000;
        if (any(mask)) {
            w = mask ? (int4)(table[far] + 7 / zero) : w;
        }
        int4 mask2 = *(__global const int4 *)&in[i] != 0;
        if (all(mask2)) {
            w += 1000 / *(__global const int4 *)&in[i];
        } else if (any(mask2)) {
            int w_lanes[4];
            vstore4(w, 0, w_lanes);
            #pragma unroll
            for (int lane = 0; lane < 4; lane++)
                if (in[i + lane] != 0)
                    w_lanes[lane] += 1000 / in[i + lane];
            w = vload4(0, w_lanes);
        }
        int cell_lanes[4];
        vstore4(cell, 0, cell_lanes);
        int at_lanes2[4];
        vstore4(at, 0, at_lanes2);
        int v_lanes2[4];
        vstore4(v, 0, v_lanes2);
        #pragma unroll
        for (int lane = 0; lane < 4; lane++)
            if (in[cell_lanes[lane]] == 0) {
                cell_lanes[lane] = at_lanes2[lane];
                v_lanes2[lane] += in[cell_lanes[lane]];
            }
        cell = vload4(0, cell_lanes);
        v = vload4(0, v_lanes2);
        int4 operand = -(at == 0);
        *(__global int4 *)&out[i] = v + w + (int4)(operand.s0 && table[at.s0] > 0,
                                                   operand.s1 && table[at.s1] > 0,
                                                   operand.s2 && table[at.s2] > 0,
                                                   operand.s3 && table[at.s3] > 0) +
                                    (int4)(at.s0 ? 3 : table[at.s0], at.s1 ? 3 : table[at.s1],
                                           at.s2 ? 3 : table[at.s2], at.s3 ? 3 : table[at.s3]);
    } else {
        for (int lane = 0; lane < 4; lane++) {
            if (first_x + lane >= end_x)
                continue;
            int at = in[i + lane] * 1000000;
            int v = 0;
            int w = 1;
            int cell = i + lane;
            if (at == 0)
                v = table[at];
            if (in[i + lane] > 1000)
                w = table[far] + 7 / zero;
            if (in[i + lane] != 0)
                w += 1000 / in[i + lane];
            if (in[cell] == 0) {
                cell = at;
                v += in[cell];
            }
            out[i + lane] = v + w + (at == 0 && table[at] > 0) + (at ? 3 : table[at]);
        }
    }
}
