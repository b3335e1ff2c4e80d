// Each value only seems to grow by a step from item to item, or to be worth computing again, and
// each test only seems to be settled by the first and the last item. `n` is 3.
// Launch k with the global size divided by (4, 1, 1) and the local size divided by (4, 1, 1); the
// old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int n, int minus, int own)
{
    const size_t first_x = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const int i = first_x;
    __global int *cell = out + i;
    const bool is_aligned = ((size_t)in | (size_t)out) % 16 == 0 && get_global_offset(0) % 4 == 0;
    int4 chosen = (is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i])) > 0
                  ? i + (int4)(0, 1, 2, 3) : i + 1 + (int4)(0, 1, 2, 3);
    int4 unequal = n < 0 ? i + (int4)(0, 1, 2, 3) : 2 * i + (int4)(0, 2, 4, 6);
    int4 rounded = i - 9 + (int4)(0, 1, 2, 3);
    int own_own[4];
    __global const short *halves[4];
    #pragma unroll
    for (int lane = 0; lane < 4; lane++) {
        own_own[lane] = own;
        halves[lane] = (__global const short *)(in + (i + lane));
    }
    rounded = convert_int4(convert_float4(rounded) + 0.5f);
    int4 doubled = 2 * i + (int4)(0, 2, 4, 6);
    if (n < 0)
        doubled = i + (int4)(0, 1, 2, 3);
    int4 mixed = i + (int4)(0, 1, 2, 3);
    mixed ^= i + 1 + (int4)(0, 1, 2, 3);
    int u = n;
    int4 stale = (i + u + (int4)(0, 1, 2, 3)) / 2;
    int escaped[4];
    #pragma unroll
    for (int lane = 0; lane < 4; lane++) {
        escaped[lane] = i + lane;
        int *pointer = &escaped[lane];
        int *parameter = &own_own[lane];
        *pointer *= 2;
        *parameter += i + lane;
    }
    u += 5;
    int4 loaded = is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i]);
    int4 halved = loaded / 2;
    uint below = i + -2;
    uint lowered = i;
    uint by_group = get_group_id(0) * (n - 12) + i;
    lowered -= 2;
    long4 a = convert_long4(below + (uint4)(0, 1, 2, 3));
    long4 b = convert_long4(lowered + (uint4)(0, 1, 2, 3));
    long4 c = convert_long4(by_group + (uint4)(0, 1, 2, 3));
    int4 wraps = convert_int4((uint)(first_x - minus) + (uint4)(0, 1, 2, 3));
    int4 narrowed = convert_int4((uint)(first_x - minus) + (uint4)(0, 1, 2, 3));
    if (is_aligned) {
        for (int j = 0; j < n; j++) {
            int4 index = rounded + 9;
            *(__global int4 *)&cell[0] = *(__global int4 *)&cell[0] +
                                         (convert_int4((short4)(*halves[0], *halves[1], *halves[2],
                                              *halves[3])) +
                                          chosen + unequal +
                                          (int4)(in[index.s0], in[index.s1], in[index.s2],
                                                 in[index.s3]) +
                                          doubled + mixed);
            *(__global int4 *)&cell[32] = *(__global int4 *)&cell[32] +
                                          (vload4(0, escaped) + vload4(0, own_own) + stale + u +
                                           halved + (int4)(in[(uchar)(i + 250)],
                                                           in[(uchar)(i + 1 + 250)],
                                                           in[(uchar)(i + 2 + 250)],
                                                           in[(uchar)(i + 3 + 250)]));
            uchar4 index2 = convert_uchar4(narrowed);
            *(__global int4 *)&cell[64] = convert_int4(convert_long4(*(__global int4 *)&cell[64]) +
                                                       ((a >> 32) + (b >> 32) * 2 + (c >> 32) * 4 +
                                                        convert_long4((int4)(in[index2.s0],
                                                            in[index2.s1], in[index2.s2],
                                                            in[index2.s3]))));
            if (below + 3 < 9 && below <= below + 3 &&
                (lowered + 3 < 9 && lowered <= lowered + 3) &&
                (by_group + 3 < 9 && by_group <= by_group + 3))
                *(__global int4 *)&cell[64] = *(__global int4 *)&cell[64] +
                                              ((int4)(in[a.s0], in[a.s1], in[a.s2], in[a.s3]) +
                                               (int4)(in[b.s0], in[b.s1], in[b.s2], in[b.s3]) +
                                               (int4)(in[c.s0], in[c.s1], in[c.s2], in[c.s3]));
            else {
                long a_lanes[4];
                vstore4(a, 0, a_lanes);
                long b_lanes[4];
                vstore4(b, 0, b_lanes);
                long c_lanes[4];
                vstore4(c, 0, c_lanes);
                #pragma unroll
                for (int lane = 0; lane < 4; lane++)
                    if (below + lane < 9 && lowered + lane < 9 && by_group + lane < 9)
                        (cell + lane)[64] +=
                                in[a_lanes[lane]] + in[b_lanes[lane]] + in[c_lanes[lane]];
            }
        }
    } else {
        for (int j = 0; j < n; j++) {
            int4 index = rounded + 9;
            vstore4(vload4(0, &cell[0]) +
                    (convert_int4((short4)(*halves[0], *halves[1], *halves[2], *halves[3])) +
                     chosen + unequal +
                     (int4)(in[index.s0], in[index.s1], in[index.s2], in[index.s3]) + doubled +
                     mixed),
                    0, &cell[0]);
            vstore4(vload4(0, &cell[32]) +
                    (vload4(0, escaped) + vload4(0, own_own) + stale + u + halved +
                     (int4)(in[(uchar)(i + 250)], in[(uchar)(i + 1 + 250)],
                            in[(uchar)(i + 2 + 250)], in[(uchar)(i + 3 + 250)])),
                    0, &cell[32]);
            uchar4 index2 = convert_uchar4(narrowed);
            vstore4(convert_int4(convert_long4(vload4(0, &cell[64])) +
                                 ((a >> 32) + (b >> 32) * 2 + (c >> 32) * 4 +
                                  convert_long4((int4)(in[index2.s0], in[index2.s1], in[index2.s2],
                                                       in[index2.s3])))),
                    0, &cell[64]);
            if (below + 3 < 9 && below <= below + 3 &&
                (lowered + 3 < 9 && lowered <= lowered + 3) &&
                (by_group + 3 < 9 && by_group <= by_group + 3))
                vstore4(vload4(0, &cell[64]) +
                        ((int4)(in[a.s0], in[a.s1], in[a.s2], in[a.s3]) +
                         (int4)(in[b.s0], in[b.s1], in[b.s2], in[b.s3]) +
                         (int4)(in[c.s0], in[c.s1], in[c.s2], in[c.s3])),
                        0, &cell[64]);
            else {
                long a_lanes[4];
                vstore4(a, 0, a_lanes);
                long b_lanes[4];
                vstore4(b, 0, b_lanes);
                long c_lanes[4];
                vstore4(c, 0, c_lanes);
                #pragma unroll
                for (int lane = 0; lane < 4; lane++)
                    if (below + lane < 9 && lowered + lane < 9 && by_group + lane < 9)
                        (cell + lane)[64] +=
                                in[a_lanes[lane]] + in[b_lanes[lane]] + in[c_lanes[lane]];
            }
        }
    }
    int4 mask = wraps > 0;
    if (is_aligned) {
        if (all(mask)) {
            for (int j = 0; j < 2; j++)
                *(__global int4 *)&cell[96] = *(__global int4 *)&cell[96] + (j + 1);
        } else if (any(mask)) {
            int wraps_lanes[4];
            vstore4(wraps, 0, wraps_lanes);
            #pragma unroll
            for (int lane = 0; lane < 4; lane++)
                if (wraps_lanes[lane] > 0)
                    for (int j = 0; j < 2; j++)
                        (cell + lane)[96] += j + 1;
        }
    } else {
        if (all(mask)) {
            for (int j = 0; j < 2; j++)
                vstore4(vload4(0, &cell[96]) + (j + 1), 0, &cell[96]);
        } else if (any(mask)) {
            int wraps_lanes[4];
            vstore4(wraps, 0, wraps_lanes);
            #pragma unroll
            for (int lane = 0; lane < 4; lane++)
                if (wraps_lanes[lane] > 0)
                    for (int j = 0; j < 2; j++)
                        (cell + lane)[96] += j + 1;
        }
    }
    int4 mask2 = narrowed > 0;
    if (is_aligned) {
        if (all(mask2)) {
            for (int j = 0; j < 2; j++)
                *(__global int4 *)&cell[128] = *(__global int4 *)&cell[128] + (j + 1);
        } else if (any(mask2)) {
            int narrowed_lanes[4];
            vstore4(narrowed, 0, narrowed_lanes);
            #pragma unroll
            for (int lane = 0; lane < 4; lane++)
                if (narrowed_lanes[lane] > 0)
                    for (int j = 0; j < 2; j++)
                        (cell + lane)[128] += j + 1;
        }
    } else {
        if (all(mask2)) {
            for (int j = 0; j < 2; j++)
                vstore4(vload4(0, &cell[128]) + (j + 1), 0, &cell[128]);
        } else if (any(mask2)) {
            int narrowed_lanes[4];
            vstore4(narrowed, 0, narrowed_lanes);
            #pragma unroll
            for (int lane = 0; lane < 4; lane++)
                if (narrowed_lanes[lane] > 0)
                    for (int j = 0; j < 2; j++)
                        (cell + lane)[128] += j + 1;
        }
    }
    int4 mask3 = (i - 9 + (int4)(0, 1, 2, 3)) * (i - 10 + (int4)(0, 1, 2, 3)) > 0;
    if (is_aligned) {
        if (all(mask3)) {
            for (int j = 0; j < 2; j++)
                *(__global int4 *)&cell[160] = *(__global int4 *)&cell[160] + (j + 1);
        } else if (any(mask3)) {
            #pragma unroll
            for (int lane = 0; lane < 4; lane++)
                if ((i + lane - 9) * (i + lane - 10) > 0)
                    for (int j = 0; j < 2; j++)
                        (cell + lane)[160] += j + 1;
        }
    } else {
        if (all(mask3)) {
            for (int j = 0; j < 2; j++)
                vstore4(vload4(0, &cell[160]) + (j + 1), 0, &cell[160]);
        } else if (any(mask3)) {
            #pragma unroll
            for (int lane = 0; lane < 4; lane++)
                if ((i + lane - 9) * (i + lane - 10) > 0)
                    for (int j = 0; j < 2; j++)
                        (cell + lane)[160] += j + 1;
        }
    }
    int4 mask4 = convert_int4(convert_uchar4(i * 86 + 10 + (int4)(0, 86, 172, 258))) < 50;
    if (is_aligned) {
        if (all(mask4)) {
            for (int j = 0; j < 2; j++)
                *(__global int4 *)&cell[192] = *(__global int4 *)&cell[192] + (j + 1);
        } else if (any(mask4)) {
            #pragma unroll
            for (int lane = 0; lane < 4; lane++)
                if ((uchar)((i + lane) * 86 + 10) < 50)
                    for (int j = 0; j < 2; j++)
                        (cell + lane)[192] += j + 1;
        }
    } else {
        if (all(mask4)) {
            for (int j = 0; j < 2; j++)
                vstore4(vload4(0, &cell[192]) + (j + 1), 0, &cell[192]);
        } else if (any(mask4)) {
            #pragma unroll
            for (int lane = 0; lane < 4; lane++)
                if ((uchar)((i + lane) * 86 + 10) < 50)
                    for (int j = 0; j < 2; j++)
                        (cell + lane)[192] += j + 1;
        }
    }
    int4 mask5 = mixed < 4;
    if (is_aligned) {
        if (all(mask5)) {
            for (int j = 0; j < 2; j++)
                *(__global int4 *)&cell[224] = *(__global int4 *)&cell[224] + (j + 1);
        } else if (any(mask5)) {
            int mixed_lanes[4];
            vstore4(mixed, 0, mixed_lanes);
            #pragma unroll
            for (int lane = 0; lane < 4; lane++)
                if (mixed_lanes[lane] < 4)
                    for (int j = 0; j < 2; j++)
                        (cell + lane)[224] += j + 1;
        }
    } else {
        if (all(mask5)) {
            for (int j = 0; j < 2; j++)
                vstore4(vload4(0, &cell[224]) + (j + 1), 0, &cell[224]);
        } else if (any(mask5)) {
            int mixed_lanes[4];
            vstore4(mixed, 0, mixed_lanes);
            #pragma unroll
            for (int lane = 0; lane < 4; lane++)
                if (mixed_lanes[lane] < 4)
                    for (int j = 0; j < 2; j++)
                        (cell + lane)[224] += j + 1;
        }
    }
    if ((uint)n > (uint)(i + 3 - 2) && (uint)(i - 2) <= (uint)(i + 3 - 2))
        if (is_aligned) {
            for (int j = 0; j < 2; j++)
                *(__global int4 *)&cell[256] = *(__global int4 *)&cell[256] + (j + 1);
        } else {
            for (int j = 0; j < 2; j++)
                vstore4(vload4(0, &cell[256]) + (j + 1), 0, &cell[256]);
        }
    else {
        for (int lane = 0; lane < 4; lane++)
            if ((uint)n > (uint)(i + lane - 2))
                for (int j = 0; j < 2; j++)
                    (cell + lane)[256] += j + 1;
    }
    if (n + 9u < (uint)(i - 1) * 0x100u + 0x50u &&
        (uint)(i - 1) * 0x100u + 0x50u <= (uint)(i + 3 - 1) * 0x100u + 0x50u)
        if (is_aligned) {
            for (int j = 0; j < 2; j++)
                *(__global int4 *)&cell[288] = *(__global int4 *)&cell[288] + (j + 1);
        } else {
            for (int j = 0; j < 2; j++)
                vstore4(vload4(0, &cell[288]) + (j + 1), 0, &cell[288]);
        }
    else {
        for (int lane = 0; lane < 4; lane++)
            if (n + 9u < (uint)(i + lane - 1) * 0x100u + 0x50u)
                for (int j = 0; j < 2; j++)
                    (cell + lane)[288] += j + 1;
    }
    if (n - 1u < 1u - (i + 3) && 1u - (i + 3) <= 1u - i)
        if (is_aligned) {
            for (int j = 0; j < 2; j++)
                *(__global int4 *)&cell[320] = *(__global int4 *)&cell[320] + (j + 1);
        } else {
            for (int j = 0; j < 2; j++)
                vstore4(vload4(0, &cell[320]) + (j + 1), 0, &cell[320]);
        }
    else {
        for (int lane = 0; lane < 4; lane++)
            if (n - 1u < 1u - (i + lane))
                for (int j = 0; j < 2; j++)
                    (cell + lane)[320] += j + 1;
    }
    if (i * (n - 4) > -6 && (i + 3) * (n - 4) > -6)
        if (is_aligned) {
            for (int j = 0; j < 2; j++)
                *(__global int4 *)&cell[352] = *(__global int4 *)&cell[352] + (j + 1);
        } else {
            for (int j = 0; j < 2; j++)
                vstore4(vload4(0, &cell[352]) + (j + 1), 0, &cell[352]);
        }
    else {
        for (int lane = 0; lane < 4; lane++)
            if ((i + lane) * (n - 4) > -6)
                for (int j = 0; j < 2; j++)
                    (cell + lane)[352] += j + 1;
    }
    #pragma unroll
    for (int lane = 0; lane < 4; lane++)
        if (i + lane == 4)
            for (int j = 0; j < 2; j++)
                (cell + lane)[384] += j + 1;
    if (is_aligned) {
        int4 operand = -(*(__global const int4 *)&in[i] < 1000);
        int4 mask6 = -(int4)(operand.s0 || in[n * 1000] > 0, operand.s1 || in[n * 1000] > 0,
                             operand.s2 || in[n * 1000] > 0, operand.s3 || in[n * 1000] > 0);
        if (all(mask6)) {
            for (int j = 0; j < 2; j++)
                *(__global int4 *)&cell[416] = *(__global int4 *)&cell[416] + (j + 1);
        } else if (any(mask6)) {
            #pragma unroll
            for (int lane = 0; lane < 4; lane++)
                if (in[i + lane] < 1000 || in[n * 1000] > 0)
                    for (int j = 0; j < 2; j++)
                        (cell + lane)[416] += j + 1;
        }
        int4 row = 0;
        int row_lanes[4];
        vstore4(row, 0, row_lanes);
        #pragma unroll
        for (int lane = 0; lane < 4; lane++) {
            for (int at = i + lane; at < 64; at += 32) {
                (cell + lane)[448] += 1;
                if (n)
                    break;
            }
            for (int at = i + lane; at < 64; at += 16) {
                (cell + lane)[480] += at;
                at += in[i + lane] & 15;
            }
            for (int at = in[i + lane] & 7; at < 9; at++)
                (cell + lane)[512] += at;
            for (int at = i + lane + 1; at < 64; at *= 2)
                (cell + lane)[544] += at;
            (&(cell + lane)[576])[row_lanes[lane]++ * 32] += in[i + lane];
        }
        row = vload4(0, row_lanes);
        *(__global int4 *)&cell[608] = *(__global int4 *)&cell[608] + row;
    } else {
        int4 operand = -(vload4(0, &in[i]) < 1000);
        int4 mask6 = -(int4)(operand.s0 || in[n * 1000] > 0, operand.s1 || in[n * 1000] > 0,
                             operand.s2 || in[n * 1000] > 0, operand.s3 || in[n * 1000] > 0);
        if (all(mask6)) {
            for (int j = 0; j < 2; j++)
                vstore4(vload4(0, &cell[416]) + (j + 1), 0, &cell[416]);
        } else if (any(mask6)) {
            #pragma unroll
            for (int lane = 0; lane < 4; lane++)
                if (in[i + lane] < 1000 || in[n * 1000] > 0)
                    for (int j = 0; j < 2; j++)
                        (cell + lane)[416] += j + 1;
        }
        int4 row = 0;
        int row_lanes[4];
        vstore4(row, 0, row_lanes);
        #pragma unroll
        for (int lane = 0; lane < 4; lane++) {
            for (int at = i + lane; at < 64; at += 32) {
                (cell + lane)[448] += 1;
                if (n)
                    break;
            }
            for (int at = i + lane; at < 64; at += 16) {
                (cell + lane)[480] += at;
                at += in[i + lane] & 15;
            }
            for (int at = in[i + lane] & 7; at < 9; at++)
                (cell + lane)[512] += at;
            for (int at = i + lane + 1; at < 64; at *= 2)
                (cell + lane)[544] += at;
            (&(cell + lane)[576])[row_lanes[lane]++ * 32] += in[i + lane];
        }
        row = vload4(0, row_lanes);
        vstore4(vload4(0, &cell[608]) + row, 0, &cell[608]);
    }
}
