// Each block tempts merging to move a declaration, a counter or a jump. `n` is 3.
__constant int outer = 11;

// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and the local size
// divided by (4, 1, 1); the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const int lid = get_local_id(0) * 4;
    __global int *cell = out + i;
    __local int unread;
    int4 mask = lid + (int4)(0, 1, 2, 3) == 0;
    if (any(mask)) {
        unread = 1;
    }
    // a declaration of two variables, of which one turns out to differ
    int4 u = 0;
    int u_lanes[4];
    vstore4(u, 0, u_lanes);
    #pragma unroll
    for (int lane = 0; lane < 4; lane++)
        switch (n) {
        case 3:
            u_lanes[lane] = 2;
            (cell + lane)[0] += 3;
        }
    u = vload4(0, u_lanes);
    int4 a = u;
    int b = 2;
    const bool is_aligned = ((size_t)out | (size_t)in) % 16 == 0 && get_global_offset(0) % 4 == 0;
    for (int j = 0; j < n; j++) {
        int4 cell_loaded = is_aligned ? *(__global int4 *)&cell[0] : vload4(0, &cell[0]);
        int4 cell_stored = cell_loaded + (a + b);
        if (is_aligned)
            *(__global int4 *)&cell[0] = cell_stored;
        else
            vstore4(cell_stored, 0, &cell[0]);
    }
    // counters that go on from one loop to the next
    int4 a2 = 0;
    int4 b2 = 0;
    // values that last from one trip to the next
    int4 a3 = 0;
    int4 b3 = 0;
    int a2_lanes[4];
    vstore4(a2, 0, a2_lanes);
    int b2_lanes[4];
    vstore4(b2, 0, b2_lanes);
    int c[4];
    int *kept[4];
    #pragma unroll
    for (int lane = 0; lane < 4; lane++) {
        for (a2_lanes[lane] = i + lane; a2_lanes[lane] < i + lane + 2; a2_lanes[lane]++)
            (cell + lane)[32] += a2_lanes[lane];
        for (a2_lanes[lane] = a2_lanes[lane] + 1; a2_lanes[lane] < i + lane + 5; a2_lanes[lane]++)
            (cell + lane)[32] += a2_lanes[lane];
        for (b2_lanes[lane] = i + lane; b2_lanes[lane] < i + lane + 2; b2_lanes[lane]++)
            (cell + lane)[32] += b2_lanes[lane];
        for (b2_lanes[lane] += 1; b2_lanes[lane] < i + lane + 5; b2_lanes[lane]++)
            (cell + lane)[32] += b2_lanes[lane];
        kept[lane] = 0;
    }
    a2 = vload4(0, a2_lanes);
    b2 = vload4(0, b2_lanes);
    for (int j = 0; j < 2; j++) {
        a3 = j ? a3 + 1 : is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i]);
        int4 cell_loaded2 = is_aligned ? *(__global int4 *)&cell[64] : vload4(0, &cell[64]);
        int4 cell_stored2 = cell_loaded2 + a3;
        if (is_aligned)
            *(__global int4 *)&cell[64] = cell_stored2;
        else
            vstore4(cell_stored2, 0, &cell[64]);
    }
    for (int j = 0; j < 2; j++) {
        int b3_lanes[4];
        vstore4(b3, 0, b3_lanes);
        #pragma unroll
        for (int lane = 0; lane < 4; lane++)
            switch (j) {
            case 0:
                b3_lanes[lane] = i + lane;
                break;
            default:
                (cell + lane)[64] += b3_lanes[lane];
            }
        b3 = vload4(0, b3_lanes);
    }
    for (int j = 0; j < 2; j++) {
        if (j == 0) {
            #pragma unroll
            for (int lane = 0; lane < 4; lane++) {
                c[lane] = in[i + lane];
                kept[lane] = &c[lane];
            }
        }
        int4 cell_loaded3 = is_aligned ? *(__global int4 *)&cell[64] : vload4(0, &cell[64]);
        int4 cell_stored3 = cell_loaded3 + (int4)(*kept[0], *kept[1], *kept[2], *kept[3]);
        if (is_aligned)
            *(__global int4 *)&cell[64] = cell_stored3;
        else
            vstore4(cell_stored3, 0, &cell[64]);
    }
    // loops that only look as if they could be a `for`
    int4 skips = 0;
    int4 a4 = i + (int4)(0, 1, 2, 3);
    int4 b4 = i + (int4)(0, 1, 2, 3);
    int a4_lanes[4];
    vstore4(a4, 0, a4_lanes);
    int skips_lanes[4];
    vstore4(skips, 0, skips_lanes);
    #pragma unroll
    for (int lane = 0; lane < 4; lane++)
        while (a4_lanes[lane] < 40) {
            if (skips_lanes[lane]++ != 0) {
                (cell + lane)[96] += a4_lanes[lane];
                a4_lanes[lane] += 32;
            }
        }
    a4 = vload4(0, a4_lanes);
    skips = vload4(0, skips_lanes);
    for (int j = 0; j < 2; j++) {
        int b4_lanes[4];
        vstore4(b4, 0, b4_lanes);
        #pragma unroll
        for (int lane = 0; lane < 4; lane++)
            while (b4_lanes[lane] < 40) {
                (cell + lane)[96] += b4_lanes[lane];
                b4_lanes[lane] += 32;
            }
        b4 = vload4(0, b4_lanes);
    }
    int4 c2 = i + (int4)(0, 1, 2, 3);
    int4 cell_loaded4 = is_aligned ? *(__global int4 *)&cell[96] : vload4(0, &cell[96]);
    int4 cell_stored4 = cell_loaded4 + c2;
    if (is_aligned)
        *(__global int4 *)&cell[96] = cell_stored4;
    else
        vstore4(cell_stored4, 0, &cell[96]);
    int4 d = i + (int4)(0, 1, 2, 3);
    int c2_lanes[4];
    vstore4(c2, 0, c2_lanes);
    int d_lanes[4];
    vstore4(d, 0, d_lanes);
    #pragma unroll
    for (int lane = 0; lane < 4; lane++) {
        while (c2_lanes[lane] < 40) {
            (cell + lane)[96] += c2_lanes[lane];
            c2_lanes[lane] += 32;
        }
        while (d_lanes[lane] < 40) {
            (cell + lane)[96] += d_lanes[lane];
            d_lanes[lane] += 32;
        }
    }
    c2 = vload4(0, c2_lanes);
    d = vload4(0, d_lanes);
    int4 cell_loaded5 = is_aligned ? *(__global int4 *)&cell[96] : vload4(0, &cell[96]);
    int4 cell_stored5 = cell_loaded5 + d;
    if (is_aligned)
        *(__global int4 *)&cell[96] = cell_stored5;
    else
        vstore4(cell_stored5, 0, &cell[96]);
    int4 e = i + (int4)(0, 1, 2, 3);
    int start = i;
    int4 f = start + (int4)(0, 1, 2, 3);
    int e_lanes[4];
    vstore4(e, 0, e_lanes);
    #pragma unroll
    for (int lane = 0; lane < 4; lane++)
        while (e_lanes[lane] < 40) {
            int step = 32;
            (cell + lane)[96] += e_lanes[lane];
            e_lanes[lane] += step;
        }
    e = vload4(0, e_lanes);
    start += 3;
    // coordinates that are not what they were built from
    int8 moved = (int8)((int2)(i, 1), (int2)(i + 1, 1), (int2)(i + 2, 1), (int2)(i + 3, 1));
    int f_lanes[4];
    vstore4(f, 0, f_lanes);
    #pragma unroll
    for (int lane = 0; lane < 4; lane++) {
        while (f_lanes[lane] < 40) {
            (cell + lane)[96] += f_lanes[lane] + (start + lane);
            f_lanes[lane] += 32;
        }
        for (int j = 0; j < 3; j++) {
            if (j > in[i + lane])
                break;
            else
                (cell + lane)[128] += 1;
            (cell + lane)[128] += 2;
        }
    }
    f = vload4(0, f_lanes);
    moved.s0246 += 2;
    int16 nested = (int16)((int4)((int2)(i, 2), 3, 4), (int4)((int2)(i + 1, 2), 3, 4),
                           (int4)((int2)(i + 2, 2), 3, 4), (int4)((int2)(i + 3, 2), 3, 4));
    #pragma unroll
    for (int lane = 0; lane < 4; lane++) {
        int unused = (cell + lane)[160]++;
    }
    int4 cell_loaded6 = is_aligned ? *(__global int4 *)&cell[160] : vload4(0, &cell[160]);
    int4 cell_stored6 = cell_loaded6 + (moved.s0246 + nested.s159d);
    if (is_aligned)
        *(__global int4 *)&cell[160] = cell_stored6;
    else
        vstore4(cell_stored6, 0, &cell[160]);
    #pragma unroll
    for (int lane = 0; lane < 4; lane++) {
        for (int j = 0; j < 2; j++) {
            if (n) {
                if (in[i + lane] > 0)
                    continue;
                (cell + lane)[192] += 1;
            }
            (cell + lane)[192] += 2;
        }
        for (int j = 0; j < 2; j++) {
            if (in[i + lane] > 0)
                continue;
            else
                (cell + lane)[224] += 1;
            (cell + lane)[224] += 2;
        }
        for (int j = 0; j < 3; j++) {
            if (n) {
                if (in[i + lane] > j * 30)
                    break;
            }
            (cell + lane)[256] += 1;
        }
    }
    // steps that must keep their order, and their loop
    int4 v2 = is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i]);
    for (int j = 0; j < 3;) {
        int4 cell_loaded7 = is_aligned ? *(__global int4 *)&cell[288] : vload4(0, &cell[288]);
        int4 cell_stored7 = cell_loaded7 + v2;
        if (is_aligned)
            *(__global int4 *)&cell[288] = cell_stored7;
        else
            vstore4(cell_stored7, 0, &cell[288]);
        j++;
        int4 in_loaded = is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i]);
        v2 += j * in_loaded;
    }
    for (int j = 0; j < 2; j++) {
        for (int m = 0; m < 4; m++) {
            if (m == n)
                continue;
            int4 cell_loaded8 = is_aligned ? *(__global int4 *)&cell[288] : vload4(0, &cell[288]);
            int4 cell_stored8 = cell_loaded8 + v2;
            if (is_aligned)
                *(__global int4 *)&cell[288] = cell_stored8;
            else
                vstore4(cell_stored8, 0, &cell[288]);
        }
        v2 *= 3;
    }
    {
        typedef char Number;
        int4 in_loaded2 = is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i]);
        int4 v = convert_int4(convert_char4(in_loaded2 * 3));
        int4 cell_loaded9 = is_aligned ? *(__global int4 *)&cell[320] : vload4(0, &cell[320]);
        int4 cell_stored9 = cell_loaded9 + v;
        if (is_aligned)
            *(__global int4 *)&cell[320] = cell_stored9;
        else
            vstore4(cell_stored9, 0, &cell[320]);
    }
    {
        typedef short Number;
        int4 in_loaded3 = is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i]);
        int4 v = convert_int4(convert_short4(in_loaded3 * 3));
        int4 cell_loaded10 = is_aligned ? *(__global int4 *)&cell[320] : vload4(0, &cell[320]);
        int4 cell_stored10 = cell_loaded10 + v;
        if (is_aligned)
            *(__global int4 *)&cell[320] = cell_stored10;
        else
            vstore4(cell_stored10, 0, &cell[320]);
    }
    // names that mean something else further in
    int4 half_id2 = (i + (int4)(0, 1, 2, 3)) / 2;
    for (int j = 0; j < n; j++) {
        int4 cell_loaded11 = is_aligned ? *(__global int4 *)&cell[352] : vload4(0, &cell[352]);
        int4 cell_stored11 = cell_loaded11 + (half_id2 + n + outer);
        if (is_aligned)
            *(__global int4 *)&cell[352] = cell_stored11;
        else
            vstore4(cell_stored11, 0, &cell[352]);
        int n = 5, outer = 7;
        int4 half_id = (i + (int4)(0, 1, 2, 3)) / 3;
        for (int m = 0; m < n; m++) {
            int4 cell_loaded12 = is_aligned ? *(__global int4 *)&cell[352] : vload4(0, &cell[352]);
            int4 cell_stored12 = cell_loaded12 + (half_id + outer);
            if (is_aligned)
                *(__global int4 *)&cell[352] = cell_stored12;
            else
                vstore4(cell_stored12, 0, &cell[352]);
        }
    }
    #pragma unroll
    for (int lane = 0; lane < 4; lane++) {
        for (int j = 0; j < 2; j++) {
            if (in[i + lane + j] > 60)
                goto next_item;
            (cell + lane)[384] += 1;
        }
        int later = i + lane + 1;
        int loaded = in[i + lane];
        int s = i + lane + 3;
        (cell + lane)[384] += s + later + loaded;
        next_item:;
    }
}
