// What the fast path must not take over from the code ahead of it, or settle within it. `n` is 3,
// and `width` is 30.
__constant int outer = 11;

// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int n, int width)
{
    const int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    __global int *cell = out + i;
    const bool is_aligned = (size_t)out % 16 == 0 && get_global_offset(0) % 4 == 0;
    int4 old = is_aligned ? *(__global int4 *)&cell[0] : vload4(0, &cell[0]);
    int u = n;
    int4 copy = u;
    u++;
    int4 cell_stored = (int4)(1);
    if (is_aligned)
        *(__global int4 *)&cell[0] = cell_stored;
    else
        vstore4(cell_stored, 0, &cell[0]);
    if ((long)i + 5 < width && i >= 5) {
        int limit = width;
        old += 1;
        copy += i + (int4)(0, 1, 2, 3);
        int4 cell_loaded = is_aligned ? *(__global int4 *)&cell[32] : vload4(0, &cell[32]);
        int4 cell_stored2 = cell_loaded + (old + copy + u);
        if (is_aligned)
            *(__global int4 *)&cell[32] = cell_stored2;
        else
            vstore4(cell_stored2, 0, &cell[32]);
        limit = 6;
        if (i + 3 < 5) {
            int4 cell_loaded2 = is_aligned ? *(__global int4 *)&cell[64] : vload4(0, &cell[64]);
            int4 cell_stored3 = cell_loaded2 + 1;
            if (is_aligned)
                *(__global int4 *)&cell[64] = cell_stored3;
            else
                vstore4(cell_stored3, 0, &cell[64]);
        } else {
            for (int lane = 0; lane < 4; lane++)
                if (i + lane < limit - 1)
                    (cell + lane)[64] += 1;
        }
        int outer2 = 2;
        #pragma unroll
        for (int lane = 0; lane < 4; lane++)
            switch (n) {
            case 0:
                if (i + lane < 1) {
                case 3:
                    (cell + lane)[96] += 1;
                }
            }
        int4 cell_loaded3 = is_aligned ? *(__global int4 *)&cell[128] : vload4(0, &cell[128]);
        int4 cell_stored4 = cell_loaded3 + outer2;
        if (is_aligned)
            *(__global int4 *)&cell[128] = cell_stored4;
        else
            vstore4(cell_stored4, 0, &cell[128]);
        int4 cell_loaded4 = is_aligned ? *(__global int4 *)&cell[128] : vload4(0, &cell[128]);
        int4 cell_stored5 = cell_loaded4 + outer;
        if (is_aligned)
            *(__global int4 *)&cell[128] = cell_stored5;
        else
            vstore4(cell_stored5, 0, &cell[128]);
        int4 cell_loaded5 = is_aligned ? *(__global int4 *)&cell[160] : vload4(0, &cell[160]);
        int4 cell_stored6 = cell_loaded5 + 1;
        if (is_aligned)
            *(__global int4 *)&cell[160] = cell_stored6;
        else
            vstore4(cell_stored6, 0, &cell[160]);
        int4 cell_loaded6 = is_aligned ? *(__global int4 *)&cell[160] : vload4(0, &cell[160]);
        int4 cell_stored7 = cell_loaded6 + 2;
        if (is_aligned)
            *(__global int4 *)&cell[160] = cell_stored7;
        else
            vstore4(cell_stored7, 0, &cell[160]);
        if (n < 0) {
            if (i + 3 < in[n * 1000] - 1) {
                int4 cell_loaded7 =
                        is_aligned ? *(__global int4 *)&cell[192] : vload4(0, &cell[192]);
                int4 cell_stored8 = cell_loaded7 + (i + (int4)(0, 1, 2, 3)) / in[n * 2000];
                if (is_aligned)
                    *(__global int4 *)&cell[192] = cell_stored8;
                else
                    vstore4(cell_stored8, 0, &cell[192]);
            } else {
                for (int lane = 0; lane < 4; lane++)
                    if (i + lane < in[n * 1000] - 1)
                        (cell + lane)[192] += (i + lane) / in[n * 2000];
            }
        }
        int4 cell_loaded8 = is_aligned ? *(__global int4 *)&cell[224] : vload4(0, &cell[224]);
        int4 cell_stored9 = cell_loaded8 +
                            ((4 * i + 2 + (int4)(0, 4, 8, 12)) / (width + 30) +
                             (i + 40 + (int4)(0, 1, 2, 3)) / (i + 20 + (int4)(0, 1, 2, 3)));
        if (is_aligned)
            *(__global int4 *)&cell[224] = cell_stored9;
        else
            vstore4(cell_stored9, 0, &cell[224]);
        int old = 2;
        int4 cell_loaded9 = is_aligned ? *(__global int4 *)&cell[256] : vload4(0, &cell[256]);
        int4 cell_stored10 = cell_loaded9 + old;
        if (is_aligned)
            *(__global int4 *)&cell[256] = cell_stored10;
        else
            vstore4(cell_stored10, 0, &cell[256]);
    } else {
        int old_lanes[4];
        vstore4(old, 0, old_lanes);
        int copy_lanes[4];
        vstore4(copy, 0, copy_lanes);
        #pragma unroll
        for (int lane = 0; lane < 4; lane++) {
            int limit = width;
            if (i + lane >= width)
                continue;
            old_lanes[lane] += 1;
            copy_lanes[lane] += i + lane;
            (cell + lane)[32] += old_lanes[lane] + copy_lanes[lane] + u;
            limit = 6;
            if (i + lane < limit - 1)
                (cell + lane)[64] += 1;
            switch (n) {
            case 0:
                if (i + lane < 1) {
                case 3:
                    (cell + lane)[96] += 1;
                }
            }
            if (i + lane < width - 1) {
                int outer = 2;
                (cell + lane)[128] += outer;
            }
            (cell + lane)[128] += outer;
            if (i + lane - 2u < width - 1u)
                (cell + lane)[160] += 1;
            if (i + lane - 5u < width - 1u)
                (cell + lane)[160] += 2;
            if (n < 0) {
                if (i + lane < in[n * 1000] - 1)
                    (cell + lane)[192] += (i + lane) / in[n * 2000];
            }
            (cell + lane)[224] +=
                    (4 * (i + lane) + 2) / (width + 30) + (i + lane + 40) / (i + lane + 20);
            if (i + lane < width - 2) {
                int old = 2;
                (cell + lane)[256] += old;
            }
        }
        old = vload4(0, old_lanes);
        copy = vload4(0, copy_lanes);
    }
}
