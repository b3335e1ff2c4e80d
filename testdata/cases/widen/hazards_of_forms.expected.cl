// Declarations and expressions whose vector form is not what they spell. `n` is 3.
// Rewritten by clopt: widen. Launch k with the global size divided by (4, 1, 1) and any local size
// that divides it; the old sizes must divide evenly.
__kernel void k(__global const int *in, __global int *out, int n)
{
    const int i = get_global_id(0) * 4 - get_global_offset(0) * 3;
    const bool is_aligned = ((size_t)in | (size_t)out) % 16 == 0 && get_global_offset(0) % 4 == 0;
    int4 v = is_aligned ? *(__global const int4 *)&in[i] : vload4(0, &in[i]);
    int v_lanes[4];
    vstore4(v, 0, v_lanes);
    int observed[4];
    int2 elided[4][2];
    #pragma unroll
    for (int lane = 0; lane < 4; lane++) {
        observed[lane] = v_lanes[lane] + 1;
        {
            int2 elided_start[2] = {v_lanes[lane], 1, 2, v_lanes[lane] + 3};
            for (int element = 0; element < 2; element++)
                elided[lane][element] = elided_start[element];
        }
    }
    __typeof__(observed[0]) same = n;
    int8 pair = ((int2)(n, 4)).s01010101;
    pair += v.s00112233;
    int4 out_stored = (int4)(elided[0][0].y, elided[1][0].y, elided[2][0].y, elided[3][0].y) +
                      (int4)(elided[0][1].y, elided[1][1].y, elided[2][1].y, elided[3][1].y) +
                      vload4(0, observed) + same + pair.s0246 * pair.s1357;
    if (is_aligned)
        *(__global int4 *)&out[i] = out_stored;
    else
        vstore4(out_stored, 0, &out[i]);
    int4 out_stored2 = (int4)((v.s0, n), (v.s1, n), (v.s2, n), (v.s3, n));
    if (is_aligned)
        *(__global int4 *)&out[i + 32] = out_stored2;
    else
        vstore4(out_stored2, 0, &out[i + 32]);
    if (n < 0) {
        int4 out_stored3 = (int4)(0);
        if (is_aligned)
            *(__global int4 *)&out[i + 64] = out_stored3;
        else
            vstore4(out_stored3, 0, &out[i + 64]);
    } else {
        int v_lanes2[4];
        vstore4(v, 0, v_lanes2);
        #pragma unroll
        for (int lane = 0; lane < 4; lane++) {
            if (v_lanes2[lane] > 0) {
                out[i + lane + 64] = 1;
                for (int j = 0; j < v_lanes2[lane]; j++)
                    if (in[j] > 1)
                        goto next_item;
                out[i + lane + 96] = 2;
            }
            next_item:;
        }
    }
}
