// Each block tempts widen into a vector, a mask or a vote that would be wrong. `n` is 3, and `in`
// ends at 256.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and the local size
// divided by (4, 1, 1); the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const int lid = get_local_id(0) * 4;
    __global int *cell = out + i;
    __local bool flags[8];
    const bool is_aligned = ((size_t)in | (size_t)out) % 16 == 0 && get_global_offset(0) % 4 == 0;
    int4 in_loaded = is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i]);
    int4 mask = in_loaded > 0;
    if (all(mask)) {
        int4 cell_stored = (int4)(1);
        if (is_aligned)
            *(__global int4 *)&cell[0] = cell_stored;
        else
            vstore4(cell_stored, 0, &cell[0]);
    } else if (any(mask)) {
        #pragma unroll
        for (int lane = 0; lane < 4; lane++)
            if (in[i + lane] > 0)
                (cell + lane)[0] = 1;
            else
                (cell + lane)[0] += 2;
    } else {
        int4 cell_loaded = is_aligned ? *(__global int4 *)&cell[0] : vload4(0, &cell[0]);
        int4 cell_stored2 = cell_loaded + 2;
        if (is_aligned)
            *(__global int4 *)&cell[0] = cell_stored2;
        else
            vstore4(cell_stored2, 0, &cell[0]);
    }
    int4 in_loaded2 = is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i]);
    int4 mask2 = in_loaded2 > 0;
    if (all(mask2)) {
        int4 cell_stored3 = (int4)(1);
        if (is_aligned)
            *(__global int4 *)&cell[32] = cell_stored3;
        else
            vstore4(cell_stored3, 0, &cell[32]);
    } else if (any(mask2)) {
        #pragma unroll
        for (int lane = 0; lane < 4; lane++)
            if (in[i + lane] > 0)
                (cell + lane)[32] = 1;
            else
                (cell + lane)[64] = 2;
    } else {
        int4 cell_stored4 = (int4)(2);
        if (is_aligned)
            *(__global int4 *)&cell[64] = cell_stored4;
        else
            vstore4(cell_stored4, 0, &cell[64]);
    }
    int4 in_loaded3 = is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i]);
    int4 mask3 = in_loaded3 > 0;
    if (all(mask3)) {
        int row = 0;
        int4 cell_stored5 = (int4)(1);
        if (is_aligned)
            *(__global int4 *)&(&cell[96])[row * 32] = cell_stored5;
        else
            vstore4(cell_stored5, 0, &(&cell[96])[row * 32]);
    } else if (any(mask3)) {
        #pragma unroll
        for (int lane = 0; lane < 4; lane++)
            if (in[i + lane] > 0) {
                int row = 0;
                (&(cell + lane)[96])[row * 32] = 1;
            } else {
                int row = 1;
                (&(cell + lane)[96])[row * 32] = 2;
            }
    } else {
        int row = 1;
        int4 cell_stored6 = (int4)(2);
        if (is_aligned)
            *(__global int4 *)&(&cell[96])[row * 32] = cell_stored6;
        else
            vstore4(cell_stored6, 0, &(&cell[96])[row * 32]);
    }
    int gathered[4][2];
    int voted[4][2];
    #pragma unroll
    for (int lane = 0; lane < 4; lane++) {
        {
            int gathered_start[2] = {i + lane, in[i + lane]};
            for (int element = 0; element < 2; element++)
                gathered[lane][element] = gathered_start[element];
        }
        {
            int voted_start[2] = {in[i + lane], 1};
            for (int element2 = 0; element2 < 2; element2++)
                voted[lane][element2] = voted_start[element2];
        }
    }
    int4 index = (i + (int4)(0, 1, 2, 3)) & 1;
    int4 cell_loaded2 = is_aligned ? *(__global int4 *)&cell[128] : vload4(0, &cell[128]);
    int4 cell_stored7 = cell_loaded2 +
                        (int4)(gathered[0][index.s0], gathered[1][index.s1], gathered[2][index.s2],
                               gathered[3][index.s3]);
    if (is_aligned)
        *(__global int4 *)&cell[128] = cell_stored7;
    else
        vstore4(cell_stored7, 0, &cell[128]);
    int4 in_loaded4 = is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i]);
    int4 mask4 = in_loaded4 > 0;
    if (all(mask4)) {
        int4 cell_loaded3 = is_aligned ? *(__global int4 *)&cell[128] : vload4(0, &cell[128]);
        int4 cell_stored8 = cell_loaded3 +
                            (int4)(voted[0][n & 1], voted[1][n & 1], voted[2][n & 1],
                                   voted[3][n & 1]);
        if (is_aligned)
            *(__global int4 *)&cell[128] = cell_stored8;
        else
            vstore4(cell_stored8, 0, &cell[128]);
    } else if (any(mask4)) {
        #pragma unroll
        for (int lane = 0; lane < 4; lane++)
            if (in[i + lane] > 0)
                (cell + lane)[128] += voted[lane][n & 1];
    }
    int escaped[4];
    bool changed[4];
    int16 long_vector[4];
    #pragma unroll
    for (int lane = 0; lane < 4; lane++) {
        escaped[lane] = in[i + lane];
        int *pointer = &escaped[lane];
        *pointer += 1;
        changed[lane] = in[i + lane] > 0;
        switch (n) {
        case 3:
            changed[lane] = in[i + lane + 1];
        }
        long_vector[lane] = in[i + lane];
    }
    int4 in_loaded5 = is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i]);
    int4 flags_values = -(in_loaded5 > 9);
    flags[lid] = flags_values.s0;
    flags[lid + 1] = flags_values.s1;
    flags[lid + 2] = flags_values.s2;
    flags[lid + 3] = flags_values.s3;
    int4 cell_loaded4 = is_aligned ? *(__global int4 *)&cell[160] : vload4(0, &cell[160]);
    int4 cell_stored9 = cell_loaded4 +
                        (vload4(0, escaped) +
                         (int4)(changed[0], changed[1], changed[2], changed[3]) +
                         (int4)(long_vector[0].s9, long_vector[1].s9, long_vector[2].s9,
                                long_vector[3].s9) +
                         (int4)(flags[lid], flags[lid + 1], flags[lid + 2], flags[lid + 3]));
    if (is_aligned)
        *(__global int4 *)&cell[160] = cell_stored9;
    else
        vstore4(cell_stored9, 0, &cell[160]);
    int4 v = is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i]);
    int v_lanes[4];
    vstore4(v, 0, v_lanes);
    #pragma unroll
    for (int lane = 0; lane < 4; lane++) {
        (&(cell + lane)[192])[i + lane] += v_lanes[lane] * 2;
        if (v_lanes[lane]++ > 0)
            (&(cell + lane)[224] + 32)[0] += 1;
    }
    v = vload4(0, v_lanes);
    int4 cell_loaded5 = is_aligned ? *(__global int4 *)&cell[256] : vload4(0, &cell[256]);
    int4 cell_stored10 = cell_loaded5 + v;
    if (is_aligned)
        *(__global int4 *)&cell[256] = cell_stored10;
    else
        vstore4(cell_stored10, 0, &cell[256]);
    #pragma unroll
    for (int lane = 0; lane < 4; lane++)
        for (int j = 0; j < 2; j++) {
            if (in[i + lane + j] > 0) {
                (cell + lane)[288] += 1;
                break;
            }
        }
    const int8 backward = (int8)(((__global const int2 *)in)[40 - i],
                                 ((__global const int2 *)in)[40 - (i + 1)],
                                 ((__global const int2 *)in)[40 - (i + 2)],
                                 ((__global const int2 *)in)[40 - (i + 3)]);
    int4 operand = is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i]);
    const float8 pair = (float8)((float2)(operand.s0, 1.0f), (float2)(operand.s1, 1.0f),
                                 (float2)(operand.s2, 1.0f), (float2)(operand.s3, 1.0f)) +
                        (n * 0.5f) * (n * 0.25f);
    int4 in_loaded6 = is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i]);
    const uchar4 least = convert_uchar4(max(in_loaded6 * 5, (int4)(3)));
    int4 in_loaded7 = is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i]);
    uchar16 operand2 = convert_uchar4(in_loaded7).s0000111122223333;
    int4 cell_loaded6 = is_aligned ? *(__global int4 *)&cell[320] : vload4(0, &cell[320]);
    int4 in_loaded8 = is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i]);
    int4 cell_stored11 = cell_loaded6 +
                         (backward.s0246 + convert_int4(pair.s0246) + convert_int4(least) +
                          (int4)(as_int(operand2.s0123), as_int(operand2.s4567),
                                 as_int(operand2.s89ab), as_int(operand2.scdef)) +
                          (in_loaded8 << (int)(long)n));
    if (is_aligned)
        *(__global int4 *)&cell[320] = cell_stored11;
    else
        vstore4(cell_stored11, 0, &cell[320]);
    int4 operand3 = -(i + (int4)(0, 1, 2, 3) < 2);
    int4 cell_loaded7 = is_aligned ? *(__global int4 *)&cell[352] : vload4(0, &cell[352]);
    int4 cell_stored12 = cell_loaded7 +
                         (all(-(int4)(operand3.s0 && in[i + 254] > -1000,
                                      operand3.s1 && in[i + 1 + 254] > -1000,
                                      operand3.s2 && in[i + 2 + 254] > -1000,
                                      operand3.s3 && in[i + 3 + 254] > -1000))
                          ? vload4(0, &in[i + 254])
                          : (int4)((i < 2 && in[i + 254] > -1000) ? in[i + 254] : 0,
                                   (i + 1 < 2 && in[i + 1 + 254] > -1000) ? in[i + 1 + 254] : 0,
                                   (i + 2 < 2 && in[i + 2 + 254] > -1000) ? in[i + 2 + 254] : 0,
                                   (i + 3 < 2 && in[i + 3 + 254] > -1000) ? in[i + 3 + 254] : 0));
    if (is_aligned)
        *(__global int4 *)&cell[352] = cell_stored12;
    else
        vstore4(cell_stored12, 0, &cell[352]);
    int4 cell_loaded8 = is_aligned ? *(__global int4 *)&cell[352] : vload4(0, &cell[352]);
    int4 cell_stored13 = cell_loaded8 +
                         (all(-(int4)(&in[i + 254] < in + 256, &in[i + 1 + 254] < in + 256,
                                      &in[i + 2 + 254] < in + 256, &in[i + 3 + 254] < in + 256))
                          ? vload4(0, &in[i + 254])
                          : (int4)(&in[i + 254] < in + 256 ? in[i + 254] : 0,
                                   &in[i + 1 + 254] < in + 256 ? in[i + 1 + 254] : 0,
                                   &in[i + 2 + 254] < in + 256 ? in[i + 2 + 254] : 0,
                                   &in[i + 3 + 254] < in + 256 ? in[i + 3 + 254] : 0));
    if (is_aligned)
        *(__global int4 *)&cell[352] = cell_stored13;
    else
        vstore4(cell_stored13, 0, &cell[352]);
    int4 operand4 = -(i + (int4)(0, 1, 2, 3) < 2);
    int4 cell_loaded9 = is_aligned ? *(__global int4 *)&cell[352] : vload4(0, &cell[352]);
    int4 cell_stored14 = cell_loaded9 +
                         (int4)(operand4.s0 && in[i + 254] > 0, operand4.s1 && in[i + 1 + 254] > 0,
                                operand4.s2 && in[i + 2 + 254] > 0,
                                operand4.s3 && in[i + 3 + 254] > 0);
    if (is_aligned)
        *(__global int4 *)&cell[352] = cell_stored14;
    else
        vstore4(cell_stored14, 0, &cell[352]);
    int4 cell_loaded10 = is_aligned ? *(__global int4 *)&cell[352] : vload4(0, &cell[352]);
    int4 cell_stored15 = cell_loaded10 +
                         (!any(i + (int4)(0, 1, 2, 3) >= 2) ? vload4(0, &in[i + 254])
                          : (int4)(i >= 2 ? 0 : in[i + 254], i + 1 >= 2 ? 0 : in[i + 1 + 254],
                                   i + 2 >= 2 ? 0 : in[i + 2 + 254],
                                   i + 3 >= 2 ? 0 : in[i + 3 + 254]));
    if (is_aligned)
        *(__global int4 *)&cell[352] = cell_stored15;
    else
        vstore4(cell_stored15, 0, &cell[352]);
    int4 v2 = is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i]);
    int4 w = is_aligned ? *(__global const int4 *)&in[i + 32] : vload4(0, &in[i + 32]);
    int step2 = 1;
    int v2_lanes[4];
    vstore4(v2, 0, v2_lanes);
    int w_lanes[4];
    vstore4(w, 0, w_lanes);
    #pragma unroll
    for (int lane = 0; lane < 4; lane++) {
        if (v2_lanes[lane] > 0) {
            if (w_lanes[lane]++ > 0)
                v2_lanes[lane] = 1;
        }
        if (w_lanes[lane]++ > 9)
            v2_lanes[lane] += 5;
        if (v2_lanes[lane] > 20) {
            int3 three = v2_lanes[lane];
            v2_lanes[lane] = three.x + 1;
        }
    }
    v2 = vload4(0, v2_lanes);
    w = vload4(0, w_lanes);
    int4 mask5 = v2 > 30;
    v2 = mask5 ? as_int4(as_uint4(v2) + 1) : v2;
    v2 = ~mask5 ? as_int4(as_uint4(v2) + 2) : v2;
    int4 mask6 = w > 30;
    v2 = mask6 ? (int4)(1) : v2;
    w = ~mask6 ? (int4)(2) : w;
    int4 active = -1;
    for (int j = 0; any(active &= j < (v2 & 3));) {
        int step = 9;
        w = active ? as_int4(as_uint4(w) + step * j) : w;
        j++;
        w = active ? as_int4(as_uint4(w) + step2) : w;
    }
    const int at2 = i;
    int4 in_loaded9 = is_aligned ? *(__global const int4 *)&in[at2] : vload4(0, &in[at2]);
    int4 mask7 = in_loaded9 > 0;
    if (all(mask7)) {
        const int at = i + 1000;
        int4 mask8 = w > 1000;
        if (all(mask8)) {
            if (is_aligned)
                v2 = *(__global const int4 *)&in[at];
            else
                v2 = vload4(0, &in[at]);
        } else if (any(mask8)) {
            int w_lanes3[4];
            vstore4(w, 0, w_lanes3);
            int v2_lanes3[4];
            vstore4(v2, 0, v2_lanes3);
            #pragma unroll
            for (int lane = 0; lane < 4; lane++)
                if (w_lanes3[lane] > 1000)
                    v2_lanes3[lane] = in[at + lane];
            v2 = vload4(0, v2_lanes3);
        }
    } else if (any(mask7)) {
        int w_lanes2[4];
        vstore4(w, 0, w_lanes2);
        int v2_lanes2[4];
        vstore4(v2, 0, v2_lanes2);
        #pragma unroll
        for (int lane = 0; lane < 4; lane++)
            if (in[at2 + lane] > 0) {
                const int at = i + lane + 1000;
                if (w_lanes2[lane] > 1000)
                    v2_lanes2[lane] = in[at];
            }
        v2 = vload4(0, v2_lanes2);
    }
    int4 in_loaded10 = is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i]);
    int4 moved = in_loaded10 & 3;
    int4 mask9 = (int4)(in[moved.s0], in[moved.s1], in[moved.s2], in[moved.s3]) > -1000;
    if (all(mask9)) {
        moved = i + (int4)(0, 1, 2, 3) + 1000;
        int4 mask10 = w > 1000;
        if (all(mask10)) {
            v2 = vload4(0, &in[moved.s0]);
        } else if (any(mask10)) {
            int w_lanes5[4];
            vstore4(w, 0, w_lanes5);
            int v2_lanes5[4];
            vstore4(v2, 0, v2_lanes5);
            int moved_lanes2[4];
            vstore4(moved, 0, moved_lanes2);
            #pragma unroll
            for (int lane = 0; lane < 4; lane++)
                if (w_lanes5[lane] > 1000)
                    v2_lanes5[lane] = in[moved_lanes2[lane]];
            v2 = vload4(0, v2_lanes5);
        }
    } else if (any(mask9)) {
        int moved_lanes[4];
        vstore4(moved, 0, moved_lanes);
        int w_lanes4[4];
        vstore4(w, 0, w_lanes4);
        int v2_lanes4[4];
        vstore4(v2, 0, v2_lanes4);
        #pragma unroll
        for (int lane = 0; lane < 4; lane++)
            if (in[moved_lanes[lane]] > -1000) {
                moved_lanes[lane] = i + lane + 1000;
                if (w_lanes4[lane] > 1000)
                    v2_lanes4[lane] = in[moved_lanes[lane]];
            }
        moved = vload4(0, moved_lanes);
        v2 = vload4(0, v2_lanes4);
    }
    int v2_lanes6[4];
    vstore4(v2, 0, v2_lanes6);
    int w_lanes6[4];
    vstore4(w, 0, w_lanes6);
    #pragma unroll
    for (int lane = 0; lane < 4; lane++)
        for (int j = 0; j < (v2_lanes6[lane] & 3); j++)
            if (in[i + lane + j] > 0)
                w_lanes6[lane] += 1;
    w = vload4(0, w_lanes6);
    int4 mask11 = v2 > 1000;
    if (any(mask11)) {
        w = mask11 ? (int4)(in[n * 1000]) : w;
    }
    if (i + 3 < 2)
        w += vload4(0, &in[i + 254]);
    else {
        int w_lanes7[4];
        vstore4(w, 0, w_lanes7);
        #pragma unroll
        for (int lane = 0; lane < 4; lane++)
            if (i + lane < 2)
                w_lanes7[lane] += in[i + lane + 254];
        w = vload4(0, w_lanes7);
    }
    int4 cell_loaded11 = is_aligned ? *(__global int4 *)&cell[384] : vload4(0, &cell[384]);
    int4 cell_stored16 = cell_loaded11 + (v2 * 3 + w);
    if (is_aligned)
        *(__global int4 *)&cell[384] = cell_stored16;
    else
        vstore4(cell_stored16, 0, &cell[384]);
}
